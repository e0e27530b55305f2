format: 1
machine: alps
description: four Grace Hopper superchips in each node
nodes:
  - count: 2688
    cpu:
      name: Grace
      sockets: 4
      core_classes:
        - cores: 288
          clock: 3.1 GHz
          vector_units: [{bits: 256}]
          l1: {size: 64 KiB}
          l2: {size: 1024 KiB}
          l3: {size: 114 MiB, shared_by: 72}
      memory:
        size: 480 GiB
        bandwidth: {load: {points: 1638 GB/s, origin: assumed, spread: 10%}}  # 80% of 2048 GB/s
    gpus: [{model: gh200, count: 4}]
    nics: 4
    links:
      - {from: cpu0, to: [cpu1, cpu2, cpu3], kind: socket, bandwidth: 130 GB/s, origin: assumed}
      - {from: cpu1, to: [cpu2, cpu3], kind: socket, bandwidth: 130 GB/s, origin: assumed}
      - {from: cpu2, to: cpu3, kind: socket, bandwidth: 130 GB/s, origin: assumed}
      - {from: gpu0, to: [gpu1, gpu2, gpu3], nominal: 150 GB/s}
      - {from: gpu1, to: [gpu2, gpu3], nominal: 150 GB/s}
      - {from: gpu2, to: gpu3, nominal: 150 GB/s}
      - {from: cpu0, to: gpu0, kind: coherent, bandwidth: {value: 370 GB/s, origin: assumed, spread: 10%}}
      - {from: cpu0, to: nic0, generation: 5}
      - {from: cpu1, to: gpu1, kind: coherent, bandwidth: {value: 370 GB/s, origin: assumed, spread: 10%}}
      - {from: cpu1, to: nic1, generation: 5}
      - {from: cpu2, to: gpu2, kind: coherent, bandwidth: {value: 370 GB/s, origin: assumed, spread: 10%}}
      - {from: cpu2, to: nic2, generation: 5}
      - {from: cpu3, to: gpu3, kind: coherent, bandwidth: {value: 370 GB/s, origin: assumed, spread: 10%}}
      - {from: cpu3, to: nic3, generation: 5}
network: slingshot-11
