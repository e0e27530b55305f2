format: 1
machine: selene
description: 560 DGX A100
nodes:
  - count: 560
    cpu:
      name: EPYC 7742
      sockets: 2
      core_classes:
        - cores: 128
          clock: 2.25 GHz
          vector_units: [{bits: 256}]
          l1: {size: 32 KiB}
          l2: {size: 512 KiB}
          l3: {size: 16 MiB, shared_by: 4}
      memory:
        size: 2048 GiB
        bandwidth: {load: {points: 328 GB/s, origin: assumed, spread: 10%}}  # 80% of 410 GB/s
    gpus: [{model: a100-sxm4-80gb, count: 8}]
    nics: 8
    switches: [switch0, switch1, switch2, switch3, nvswitch]
    links:
      - {from: cpu0, to: cpu1, kind: socket, bandwidth: 90 GB/s, origin: assumed}
      - {from: cpu0, to: [switch0, switch1], generation: 4}
      - {from: cpu1, to: [switch2, switch3], generation: 4}
      - {from: switch0, to: [gpu0, gpu1, nic0, nic1], generation: 4}
      - {from: switch1, to: [gpu2, gpu3, nic2, nic3], generation: 4}
      - {from: switch2, to: [gpu4, gpu5, nic4, nic5], generation: 4}
      - {from: switch3, to: [gpu6, gpu7, nic6, nic7], generation: 4}
      - {from: nvswitch, to: [gpu0, gpu1, gpu2, gpu3, gpu4, gpu5, gpu6, gpu7], nominal: 300 GB/s}
network: ib-hdr
