format: 1
network: ib-hdr
description: InfiniBand HDR, 200 Gb/s
origin: assumed
hop_latency: 0.13 us
regimes:
  - latency: 0.8 us
    overhead: 0.2 us
    gap: 0.2 us
    bandwidth: {value: 194 Gb/s, spread: 8%}  # 97% of the link's rate
