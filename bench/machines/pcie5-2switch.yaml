# The RTX 5090 stands in for the RTX PRO 6000, which has the same chip.
format: 1
machine: pcie5-2switch
description: two PCIe 5 switches of four GPUs
nodes:
  - cpu: {origin: assumed, sockets: 1, core_classes: [{cores: 16, clock: 2.5 GHz}], memory: {size: 512 GiB, bandwidth: {load: 270 GB/s}}}
    gpus: [{model: rtx-5090, count: 8, stages_peer_copies: false}]
    switches: [switch0, switch1]
    links:
      - {from: cpu0, to: [switch0, switch1], generation: 5}
      - {from: switch0, to: [gpu0, gpu1, gpu2, gpu3], generation: 5}
      - {from: switch1, to: [gpu4, gpu5, gpu6, gpu7], generation: 5}
