format: 1
network: ib-edr
description: InfiniBand EDR, 100 Gb/s
origin: assumed
hop_latency: 0.13 us
regimes:
  - latency: 0.7 us
    overhead: 0.2 us
    gap: 0.2 us
    bandwidth: {value: 97 Gb/s, spread: 8%}  # 97% of the link's rate
