format: 1
machine: two-socket-8-gpu
description: two 32-core sockets, each with a PCIe switch of four A100s and one NIC
nodes:
  - name: compute
    count: 128
    cpu:
      name: a 32-core server CPU
      sockets: 2
      core_classes:
        - cores: 64
          clock: 2.6 GHz
          vector_units: [{bits: 512}]
          l1: {size: 48 KiB}
          l2: {size: 1280 KiB}
          l3: {size: 48 MiB, shared_by: 32}
      memory:
        size: 512 GiB
        bandwidth:
          load: {points: {1: 14 GB/s, 24: 300 GB/s, 64: 330 GB/s}, origin: assumed, spread: 10%}
    gpus:
      - {model: a100-pcie-80gb, count: 8}
    nics: 2
    switches: [switch0, switch1]
    links:
      - {from: cpu0, to: cpu1, kind: socket, bandwidth: 67 GB/s, latency: 0.1 us}
      - {from: cpu0, to: switch0, generation: 4}
      - {from: cpu1, to: switch1, generation: 4}
      - {from: switch0, to: [gpu0, gpu1, gpu2, gpu3, nic0], generation: 4}
      - {from: switch1, to: [gpu4, gpu5, gpu6, gpu7, nic1], generation: 4}
network: ib-hdr
