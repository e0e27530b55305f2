format: 1
machine: summit
description: two POWER9s and six V100s, all on NVLink
nodes:
  - count: 4608
    cpu:
      name: POWER9
      sockets: 2
      core_classes:
        - cores: 44
          clock: 3.07 GHz
          vector_units: [{bits: 128}]
          l1: {size: 32 KiB}
          l2: {size: 256 KiB}
          l3: {size: 110 MiB, shared_by: 22}
      memory:
        size: 512 GiB
        bandwidth: {load: {points: 273 GB/s, origin: assumed, spread: 10%}}  # 80% of 341 GB/s
    gpus: [{model: v100-sxm2, count: 6}]
    nics: 2
    links:
      - {from: cpu0, to: cpu1, kind: socket, bandwidth: 50 GB/s, origin: assumed}
      - {from: cpu0, to: [gpu0, gpu1, gpu2], kind: coherent, nominal: 50 GB/s}
      - {from: cpu1, to: [gpu3, gpu4, gpu5], kind: coherent, nominal: 50 GB/s}
      - {from: gpu0, to: [gpu1, gpu2], nominal: 50 GB/s}
      - {from: gpu1, to: gpu2, nominal: 50 GB/s}
      - {from: gpu3, to: [gpu4, gpu5], nominal: 50 GB/s}
      - {from: gpu4, to: gpu5, nominal: 50 GB/s}
      - {from: cpu0, to: nic0, generation: 4, lanes: 8}
      - {from: cpu1, to: nic1, generation: 4, lanes: 8}
network: ib-edr
