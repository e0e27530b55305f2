format: 1
machine: abci-a
description: eight A100s on NVSwitch; the switches are inferred from bus numbers
nodes:
  - cpu: {origin: assumed, sockets: 2, core_classes: [{cores: 72, clock: 2.5 GHz}], memory: {size: 512 GiB, bandwidth: {load: 330 GB/s}}}
    gpus: [{model: a100-sxm4-40gb, count: 8}]
    nics: 4
    switches: [switch0, switch1, switch2, switch3, nvswitch]
    links:
      - {from: cpu0, to: cpu1, kind: socket, bandwidth: 60 GB/s, origin: assumed}
      - {from: cpu0, to: [switch0, switch1], generation: 4}
      - {from: cpu1, to: [switch2, switch3], generation: 4}
      - {from: switch0, to: [gpu0, gpu1, nic0], generation: 4}
      - {from: switch1, to: [gpu2, gpu3, nic1], generation: 4}
      - {from: switch2, to: [gpu4, gpu5, nic2], generation: 4}
      - {from: switch3, to: [gpu6, gpu7, nic3], generation: 4}
      - {from: nvswitch, to: [gpu0, gpu1, gpu2, gpu3, gpu4, gpu5, gpu6, gpu7], nominal: 300 GB/s}
network: 
  name: InfiniBand HDR
  regimes: [{latency: 0.8 us, bandwidth: 194 Gb/s, origin: assumed}]
  device: [{latency: 3.3 us, bandwidth: 9.75 GB/s, origin: measured}]  # a NIC's share of 39 GB/s, by osu_mbw_mr
