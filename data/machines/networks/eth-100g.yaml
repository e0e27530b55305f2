format: 1
network: eth-100g
description: 100 Gb/s Ethernet, with RoCE
origin: assumed
hop_latency: 0.6 us
regimes:
  - latency: 1.8 us
    overhead: 0.3 us
    gap: 0.3 us
    bandwidth: {value: 92 Gb/s, spread: 8%}  # 92% of the link's rate
