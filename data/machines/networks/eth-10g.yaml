format: 1
network: eth-10g
description: 10 Gb/s Ethernet, with TCP
origin: assumed
hop_latency: 0.6 us
regimes:
  - latency: 15 us
    overhead: 4 us
    gap: 4 us
    bandwidth: {value: 9.4 Gb/s, spread: 8%}  # 94% of the link's rate
