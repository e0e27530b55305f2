format: 1
network: ib-qdr
description: InfiniBand QDR, 32 Gb/s after line coding
origin: assumed
hop_latency: 0.13 us
regimes:
  - latency: 1.0 us
    overhead: 0.25 us
    gap: 0.25 us
    bandwidth: {value: 25.6 Gb/s, spread: 8%}  # 80% of the link's rate
