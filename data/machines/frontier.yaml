# Each NIC hangs off a package, which a switch stands for.
format: 1
machine: frontier
description: one EPYC and four MI250X, which are eight GPUs
nodes:
  - count: 9408
    cpu:
      name: EPYC 7A53
      sockets: 1
      core_classes:
        - cores: 64
          clock: 2.0 GHz
          vector_units: [{bits: 256}]
          l1: {size: 32 KiB}
          l2: {size: 512 KiB}
          l3: {size: 32 MiB, shared_by: 8}
      memory:
        size: 512 GiB
        bandwidth: {load: {points: 164 GB/s, origin: assumed, spread: 10%}}  # 80% of 205 GB/s
    gpus: [{model: mi250x, count: 8}]
    nics: 4
    switches: [switch0, switch1, switch2, switch3]
    links:
      - {from: cpu0, to: [gpu0, gpu1, gpu2, gpu3, gpu4, gpu5, gpu6, gpu7], kind: coherent, nominal: 36 GB/s}
      - {from: gpu0, to: gpu1, nominal: 200 GB/s}
      - {from: gpu2, to: gpu3, nominal: 200 GB/s}
      - {from: gpu4, to: gpu5, nominal: 200 GB/s}
      - {from: gpu6, to: gpu7, nominal: 200 GB/s}
      - {from: gpu0, to: gpu6, nominal: 100 GB/s}
      - {from: gpu2, to: gpu4, nominal: 100 GB/s}
      - {from: gpu0, to: gpu2, nominal: 50 GB/s}
      - {from: gpu1, to: [gpu3, gpu5], nominal: 50 GB/s}
      - {from: gpu7, to: [gpu3, gpu5], nominal: 50 GB/s}
      - {from: gpu4, to: gpu6, nominal: 50 GB/s}
      - {from: switch0, to: [gpu0, gpu1, nic0], generation: 4, bandwidth: 25 GB/s, duplex: 1}
      - {from: switch1, to: [gpu2, gpu3, nic1], generation: 4, bandwidth: 25 GB/s, duplex: 1}
      - {from: switch2, to: [gpu4, gpu5, nic2], generation: 4, bandwidth: 25 GB/s, duplex: 1}
      - {from: switch3, to: [gpu6, gpu7, nic3], generation: 4, bandwidth: 25 GB/s, duplex: 1}
      - {from: cpu0, to: [switch0, switch1, switch2, switch3], bandwidth: 25 GB/s, origin: assumed}
network: slingshot-11
