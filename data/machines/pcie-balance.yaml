format: 1
machine: pcie-balance
description: eight V100s on PCIe 3; a switch on each socket
nodes:
  - cpu:
      name: Xeon Gold 6142
      sockets: 2
      core_classes:
        - cores: 32
          clock: 2.6 GHz
          vector_units: [{bits: 512}]
          l1: {size: 32 KiB}
          l2: {size: 1024 KiB}
          l3: {size: 22 MiB, shared_by: 16}
      memory:
        size: 384 GiB
        bandwidth: {load: {points: 205 GB/s, origin: assumed, spread: 10%}}  # 80% of 256 GB/s
    gpus: [{model: v100-pcie, count: 8, memory: {size: 32 GiB}}]
    nics: 1
    switches: [switch0, switch1]
    peer_access: socket
    copies: {through_root: {value: 0.93, origin: assumed, spread: 10%}}  # these root ports forward in small packets
    links:
      - {from: cpu0, to: cpu1, kind: socket, bandwidth: 33 GB/s, origin: assumed}  # two UPI links at 10.4 GT/s, 80% payload
      - {from: cpu0, to: switch0, generation: 3}
      - {from: cpu1, to: switch1, generation: 3}
      - {from: switch0, to: [gpu0, gpu1, gpu2, gpu3, nic0], generation: 3}
      - {from: switch1, to: [gpu4, gpu5, gpu6, gpu7], generation: 3}
network: ib-edr
