# The RTX 5090 stands in for the RTX PRO 6000, which has the same chip.
format: 1
machine: pcie5-dual-root
description: four PCIe 5 switches of two GPUs, on two sockets
nodes:
  - cpu: {origin: assumed, sockets: 2, core_classes: [{cores: 128, clock: 2.5 GHz}], memory: {size: 512 GiB, bandwidth: {load: 900 GB/s}}}
    gpus: [{model: rtx-5090, count: 8, stages_peer_copies: false}]
    switches: [switch0, switch1, switch2, switch3]
    links:
      - {from: cpu0, to: cpu1, kind: socket, bandwidth: 150 GB/s, origin: assumed}
      - {from: cpu0, to: [switch0, switch1], generation: 5}
      - {from: cpu1, to: [switch2, switch3], generation: 5}
      - {from: switch0, to: [gpu0, gpu1], generation: 5}
      - {from: switch1, to: [gpu2, gpu3], generation: 5}
      - {from: switch2, to: [gpu4, gpu5], generation: 5}
      - {from: switch3, to: [gpu6, gpu7], generation: 5}
