format: 1
network: slingshot-11
description: HPE Slingshot 11, 200 Gb/s
origin: assumed
hop_latency: 0.35 us
regimes:
  - latency: 1.5 us
    overhead: 0.25 us
    gap: 0.25 us
    bandwidth: {value: 188 Gb/s, spread: 8%}  # 94% of the link's rate
