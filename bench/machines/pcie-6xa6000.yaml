format: 1
machine: pcie-6xa6000
description: six A6000s, taken as three on each socket
nodes:
  - cpu: {origin: assumed, sockets: 2, core_classes: [{cores: 64, clock: 2.5 GHz}], memory: {size: 512 GiB, bandwidth: {load: 330 GB/s}}}
    gpus: [{model: rtx-a6000, count: 6}]
    links:
      - {from: cpu0, to: cpu1, kind: socket, bandwidth: 60 GB/s, origin: assumed}
      - {from: cpu0, to: [gpu0, gpu1, gpu2], generation: 4}
      - {from: cpu1, to: [gpu3, gpu4, gpu5], generation: 4}
