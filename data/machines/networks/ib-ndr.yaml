format: 1
network: ib-ndr
description: InfiniBand NDR, 400 Gb/s
origin: assumed
hop_latency: 0.13 us
regimes:
  - latency: 0.9 us
    overhead: 0.2 us
    gap: 0.2 us
    bandwidth: {value: 388 Gb/s, spread: 8%}  # 97% of the link's rate
