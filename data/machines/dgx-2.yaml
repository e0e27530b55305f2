format: 1
machine: dgx-2
description: sixteen V100s on NVSwitch
nodes:
  - cpu:
      name: Xeon Platinum 8168
      sockets: 2
      core_classes:
        - cores: 48
          clock: 2.7 GHz
          vector_units: [{bits: 512}]
          l1: {size: 32 KiB}
          l2: {size: 1024 KiB}
          l3: {size: 33 MiB, shared_by: 24}
      memory:
        size: 1536 GiB
        bandwidth: {load: {points: 205 GB/s, origin: assumed, spread: 10%}}  # 80% of 256 GB/s
    gpus: [{model: v100-sxm2, count: 16, memory: {size: 32 GiB}}]
    nics: 8
    switches: [upper0, upper1, upper2, upper3, switch0, switch1, switch2, switch3, switch4, switch5, switch6, switch7, nvswitch]
    peer_access: socket
    links:
      - {from: cpu0, to: cpu1, kind: socket, bandwidth: 50 GB/s, origin: assumed}
      - {from: cpu0, to: [upper0, upper1], generation: 3}
      - {from: cpu1, to: [upper2, upper3], generation: 3}
      - {from: upper0, to: [switch0, switch1], generation: 3}
      - {from: upper1, to: [switch2, switch3], generation: 3}
      - {from: upper2, to: [switch4, switch5], generation: 3}
      - {from: upper3, to: [switch6, switch7], generation: 3}
      - {from: switch0, to: [gpu0, gpu1, nic0], generation: 3}
      - {from: switch1, to: [gpu2, gpu3, nic1], generation: 3}
      - {from: switch2, to: [gpu4, gpu5, nic2], generation: 3}
      - {from: switch3, to: [gpu6, gpu7, nic3], generation: 3}
      - {from: switch4, to: [gpu8, gpu9, nic4], generation: 3}
      - {from: switch5, to: [gpu10, gpu11, nic5], generation: 3}
      - {from: switch6, to: [gpu12, gpu13, nic6], generation: 3}
      - {from: switch7, to: [gpu14, gpu15, nic7], generation: 3}
      - {from: nvswitch, to: [gpu0, gpu1, gpu2, gpu3, gpu4, gpu5, gpu6, gpu7], nominal: 150 GB/s}
      - {from: nvswitch, to: [gpu8, gpu9, gpu10, gpu11, gpu12, gpu13, gpu14, gpu15], nominal: 150 GB/s}
network: ib-edr
