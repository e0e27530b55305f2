format: 1
network: tianhe
description: Tianhe-1A's own fat tree, 80 Gb/s each way
origin: assumed
hop_latency: 0.13 us
regimes:
  - latency: 1.17 us  # 1.57 us with the overheads (Yang et al., JCST 26(3), 2011)
    overhead: 0.2 us
    gap: 0.2 us
    bandwidth: {value: 64 Gb/s, spread: 15%}  # 80% of the link's rate
