format: 1
machine: aws-p5
description: eight H100s on NVSwitch; each NIC stands for four of EFA
nodes:
  - cpu: {origin: assumed, sockets: 2, core_classes: [{cores: 96, clock: 2.5 GHz}], memory: {size: 512 GiB, bandwidth: {load: 330 GB/s}}}
    gpus: [{model: h100-sxm, count: 8}]
    nics: 8
    switches: [switch0, switch1, switch2, switch3, switch4, switch5, switch6, switch7, nvswitch]
    links:
      - {from: cpu0, to: cpu1, kind: socket, bandwidth: 90 GB/s, origin: assumed}
      - {from: cpu0, to: [switch0, switch1, switch2, switch3], generation: 5}
      - {from: cpu1, to: [switch4, switch5, switch6, switch7], generation: 5}
      - {from: switch0, to: [gpu0, nic0], generation: 5}
      - {from: switch1, to: [gpu1, nic1], generation: 5}
      - {from: switch2, to: [gpu2, nic2], generation: 5}
      - {from: switch3, to: [gpu3, nic3], generation: 5}
      - {from: switch4, to: [gpu4, nic4], generation: 5}
      - {from: switch5, to: [gpu5, nic5], generation: 5}
      - {from: switch6, to: [gpu6, nic6], generation: 5}
      - {from: switch7, to: [gpu7, nic7], generation: 5}
      - {from: nvswitch, to: [gpu0, gpu1, gpu2, gpu3, gpu4, gpu5, gpu6, gpu7], nominal: 450 GB/s}
network: 
  name: EFA
  regimes: [{latency: 15 us, bandwidth: 368 Gb/s, origin: assumed}]
