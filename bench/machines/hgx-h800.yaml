format: 1
machine: hgx-h800
description: eight H800s, for which H100s stand
nodes:
  - cpu: {origin: assumed, sockets: 2, core_classes: [{cores: 96, clock: 2.5 GHz}], memory: {size: 512 GiB, bandwidth: {load: 490 GB/s}}}
    gpus: [{model: h100-sxm, count: 8}]
    switches: [nvswitch]
    links:
      - {from: cpu0, to: cpu1, kind: socket, bandwidth: 120 GB/s, origin: assumed}
      - {from: cpu0, to: [gpu0, gpu1, gpu2, gpu3], generation: 5}
      - {from: cpu1, to: [gpu4, gpu5, gpu6, gpu7], generation: 5}
      - {from: nvswitch, to: [gpu0, gpu1, gpu2, gpu3, gpu4, gpu5, gpu6, gpu7], nominal: 200 GB/s}
