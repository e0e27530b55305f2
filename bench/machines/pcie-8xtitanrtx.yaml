format: 1
machine: pcie-8xtitanrtx
description: eight TITAN RTX; the switches are inferred from bus numbers
nodes:
  - cpu: {origin: assumed, sockets: 2, core_classes: [{cores: 40, clock: 2.5 GHz}], memory: {size: 512 GiB, bandwidth: {load: 200 GB/s}}}
    gpus: [{model: titan-rtx, count: 8}]
    switches: [switch0, switch1, switch2, switch3]
    links:
      - {from: cpu0, to: cpu1, kind: socket, bandwidth: 33 GB/s, origin: assumed}
      - {from: cpu0, to: [switch0, switch1], generation: 3}
      - {from: cpu1, to: [switch2, switch3], generation: 3}
      - {from: switch0, to: [gpu0, gpu1], generation: 3}
      - {from: switch1, to: [gpu2, gpu3], generation: 3}
      - {from: switch2, to: [gpu4, gpu5], generation: 3}
      - {from: switch3, to: [gpu6, gpu7], generation: 3}
