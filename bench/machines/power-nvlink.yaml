format: 1
machine: power-nvlink
description: taken as two POWER9s with two V100s each
nodes:
  - cpu: {origin: assumed, sockets: 2, core_classes: [{cores: 40, clock: 2.5 GHz}], memory: {size: 512 GiB, bandwidth: {load: 270 GB/s}}}
    gpus: [{model: v100-sxm2, count: 4}]
    links:
      - {from: cpu0, to: cpu1, kind: socket, bandwidth: 50 GB/s, origin: assumed}
      - {from: cpu0, to: [gpu0, gpu1], kind: coherent, nominal: 75 GB/s}
      - {from: cpu1, to: [gpu2, gpu3], kind: coherent, nominal: 75 GB/s}
      - {from: gpu0, to: gpu1, nominal: 75 GB/s}
      - {from: gpu2, to: gpu3, nominal: 75 GB/s}
