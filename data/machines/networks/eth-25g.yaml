format: 1
network: eth-25g
description: 25 Gb/s Ethernet, with RoCE
origin: assumed
hop_latency: 0.6 us
regimes:
  - latency: 2.2 us
    overhead: 0.4 us
    gap: 0.4 us
    bandwidth: {value: 23 Gb/s, spread: 8%}  # 92% of the link's rate
