format: 1
machine: pcie-8x4090
description: eight RTX 4090s, taken as four on each socket
nodes:
  - cpu: {origin: assumed, sockets: 2, core_classes: [{cores: 64, clock: 2.5 GHz}], memory: {size: 512 GiB, bandwidth: {load: 330 GB/s}}}
    gpus: [{model: rtx-4090, count: 8}]
    links:
      - {from: cpu0, to: cpu1, kind: socket, bandwidth: 60 GB/s, origin: assumed}
      - {from: cpu0, to: [gpu0, gpu1, gpu2, gpu3], generation: 4}
      - {from: cpu1, to: [gpu4, gpu5, gpu6, gpu7], generation: 4}
