format: 1
machine: dgx-1p
description: eight P100s in an NVLink cube mesh
nodes:
  - cpu: {origin: assumed, sockets: 2, core_classes: [{cores: 40, clock: 2.5 GHz}], memory: {size: 512 GiB, bandwidth: {load: 110 GB/s}}}
    gpus: [{model: p100-sxm2, count: 8}]
    switches: [switch0, switch1, switch2, switch3]
    peer_access: socket
    links:
      - {from: cpu0, to: cpu1, kind: socket, bandwidth: 30 GB/s, origin: assumed}
      - {from: cpu0, to: [switch0, switch1], generation: 3}
      - {from: cpu1, to: [switch2, switch3], generation: 3}
      - {from: switch0, to: [gpu0, gpu1], generation: 3}
      - {from: switch1, to: [gpu2, gpu3], generation: 3}
      - {from: switch2, to: [gpu4, gpu5], generation: 3}
      - {from: switch3, to: [gpu6, gpu7], generation: 3}
      - {from: gpu0, to: [gpu1, gpu2, gpu3, gpu4], nominal: 20 GB/s}
      - {from: gpu1, to: [gpu2, gpu3, gpu5], nominal: 20 GB/s}
      - {from: gpu2, to: [gpu3, gpu6], nominal: 20 GB/s}
      - {from: gpu3, to: [gpu7], nominal: 20 GB/s}
      - {from: gpu4, to: [gpu5, gpu6, gpu7], nominal: 20 GB/s}
      - {from: gpu5, to: [gpu6, gpu7], nominal: 20 GB/s}
      - {from: gpu6, to: [gpu7], nominal: 20 GB/s}
