format: 1
machine: dgx-1v
description: eight V100s in an NVLink cube mesh
nodes:
  - cpu:
      name: Xeon E5-2698 v4
      sockets: 2
      core_classes:
        - cores: 40
          clock: 2.2 GHz
          vector_units: [{bits: 256}]
          l1: {size: 32 KiB}
          l2: {size: 256 KiB}
          l3: {size: 50 MiB, shared_by: 20}
      memory:
        size: 512 GiB
        bandwidth: {load: {points: 110 GB/s, origin: assumed, spread: 10%}}  # 80% of 137 GB/s
    gpus: [{model: v100-sxm2, count: 8}]
    nics: 4
    switches: [switch0, switch1, switch2, switch3]
    peer_access: socket
    links:
      - {from: cpu0, to: cpu1, kind: socket, bandwidth: 30 GB/s, origin: assumed}
      - {from: cpu0, to: [switch0, switch1], generation: 3}
      - {from: cpu1, to: [switch2, switch3], generation: 3}
      - {from: switch0, to: [gpu0, gpu1, nic0], generation: 3}
      - {from: switch1, to: [gpu2, gpu3, nic1], generation: 3}
      - {from: switch2, to: [gpu4, gpu5, nic2], generation: 3}
      - {from: switch3, to: [gpu6, gpu7, nic3], generation: 3}
      - {from: gpu0, to: [gpu1, gpu2], nominal: 25 GB/s}
      - {from: gpu3, to: [gpu1, gpu7], nominal: 25 GB/s}
      - {from: gpu6, to: [gpu2, gpu4], nominal: 25 GB/s}
      - {from: gpu5, to: [gpu4, gpu7], nominal: 25 GB/s}
      - {from: gpu0, to: [gpu3, gpu4], nominal: 50 GB/s}
      - {from: gpu2, to: [gpu1, gpu3], nominal: 50 GB/s}
      - {from: gpu5, to: [gpu1, gpu6], nominal: 50 GB/s}
      - {from: gpu7, to: [gpu4, gpu6], nominal: 50 GB/s}
network: ib-edr
