format: 1
machine: pcie-8xa100
description: eight A100s, taken as a switch of four on each socket
nodes:
  - cpu: {origin: assumed, sockets: 2, core_classes: [{cores: 64, clock: 2.5 GHz}], memory: {size: 512 GiB, bandwidth: {load: 330 GB/s}}}
    gpus: [{model: a100-pcie-40gb, count: 8}]
    switches: [switch0, switch1]
    links:
      - {from: cpu0, to: cpu1, kind: socket, bandwidth: 60 GB/s, origin: assumed}
      - {from: cpu0, to: [switch0], generation: 4}
      - {from: cpu1, to: [switch1], generation: 4}
      - {from: switch0, to: [gpu0, gpu1, gpu2, gpu3], generation: 4}
      - {from: switch1, to: [gpu4, gpu5, gpu6, gpu7], generation: 4}
