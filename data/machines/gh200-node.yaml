format: 1
machine: gh200-node
description: one Grace Hopper superchip
nodes:
  - cpu:
      name: Grace
      sockets: 1
      core_classes:
        - cores: 72
          clock: 3.1 GHz
          vector_units: [{bits: 256}]  # four units of 128 bits
          l1: {size: 64 KiB}
          l2: {size: 1024 KiB}
          l3: {size: 114 MiB, shared_by: 72}
      memory:
        size: 120 GiB
        bandwidth: {load: {points: 410 GB/s, origin: assumed, spread: 10%}}  # 80% of 512 GB/s
    gpus: [gh200]
    nics: 1
    links:
      - {from: cpu0, to: gpu0, kind: coherent, bandwidth: {value: 370 GB/s, origin: assumed, spread: 10%}}  # NVLink-C2C, 450 GB/s nominal
      - {from: cpu0, to: nic0, generation: 5}
network: ib-ndr
