format: 1
machine: abci-v
description: four V100s, all pairs on NVLink; the switches are inferred from bus numbers
nodes:
  - cpu: {origin: assumed, sockets: 2, core_classes: [{cores: 40, clock: 2.5 GHz}], memory: {size: 512 GiB, bandwidth: {load: 200 GB/s}}}
    gpus: [{model: v100-sxm2, count: 4}]
    nics: 2
    switches: [switch0, switch1]
    peer_access: socket
    links:
      - {from: cpu0, to: cpu1, kind: socket, bandwidth: 33 GB/s, origin: assumed}
      - {from: cpu0, to: [switch0], generation: 3}
      - {from: cpu1, to: [switch1], generation: 3}
      - {from: switch0, to: [gpu0, gpu1, nic0], generation: 3}
      - {from: switch1, to: [gpu2, gpu3, nic1], generation: 3}
      - {from: gpu0, to: [gpu1, gpu2, gpu3], nominal: 50 GB/s}
      - {from: gpu1, to: [gpu2, gpu3], nominal: 50 GB/s}
      - {from: gpu2, to: [gpu3], nominal: 50 GB/s}
network: ib-edr
