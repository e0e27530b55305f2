format: 1
network: ib-fdr
description: InfiniBand FDR, 54.5 Gb/s after line coding
origin: assumed
hop_latency: 0.13 us
regimes:
  - latency: 0.8 us
    overhead: 0.2 us
    gap: 0.2 us
    bandwidth: {value: 50.1 Gb/s, spread: 8%}  # 92% of the link's rate
