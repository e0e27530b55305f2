format: 1
machine: aws-p4de
description: eight A100s on NVSwitch, and EFA
nodes:
  - cpu: {origin: assumed, sockets: 2, core_classes: [{cores: 48, clock: 2.5 GHz}], memory: {size: 512 GiB, bandwidth: {load: 220 GB/s}}}
    gpus: [{model: a100-sxm4-80gb, count: 8}]
    nics: 4
    switches: [switch0, switch1, switch2, switch3, nvswitch]
    links:
      - {from: cpu0, to: cpu1, kind: socket, bandwidth: 50 GB/s, origin: assumed}
      - {from: cpu0, to: [switch0, switch1], generation: 3}
      - {from: cpu1, to: [switch2, switch3], generation: 3}
      - {from: switch0, to: [gpu0, gpu1, nic0], generation: 3}
      - {from: switch1, to: [gpu2, gpu3, nic1], generation: 3}
      - {from: switch2, to: [gpu4, gpu5, nic2], generation: 3}
      - {from: switch3, to: [gpu6, gpu7, nic3], generation: 3}
      - {from: nvswitch, to: [gpu0, gpu1, gpu2, gpu3, gpu4, gpu5, gpu6, gpu7], nominal: 300 GB/s}
network: 
  name: EFA
  regimes: [{latency: 15 us, bandwidth: 92 Gb/s, origin: assumed}]
