# A card is modelled as a GPU whose SMs are its cores. No timing stands behind that.
format: 1
machine: xeon-phi-node
description: two Xeons and three Xeon Phi 31S1P cards, as in Tianhe-2
nodes:
  - cpu:
      name: Xeon E5-2692 v2
      sockets: 2
      core_classes:
        - cores: 24
          clock: 2.2 GHz
          vector_units: [{bits: 256}]
          l1: {size: 32 KiB}
          l2: {size: 256 KiB}
          l3: {size: 30 MiB, shared_by: 12}
      memory:
        size: 64 GiB
        bandwidth: {load: {points: 82 GB/s, origin: assumed, spread: 10%}}  # 80% of 102 GB/s
    gpus: [{
      name: xeon-phi-31s1p, count: 3, clock: 1.1 GHz, pcie_generation: 2,
      sm: {count: 57, threads: 1024, warp: 16},
      peak: {f64: 1003 GFlop/s, f32: 2006 GFlop/s}, l2: {size: 28.5 MiB},
      launch: {value: 15 us, origin: assumed},
      memory: {size: 8 GiB, bandwidth: 320 GB/s, origin: assumed, efficiency: 0.5, read_efficiency: 0.5}}]
    nics: 1
    peer_access: socket
    links:
      - {from: cpu0, to: cpu1, kind: socket, bandwidth: 25 GB/s, origin: assumed}
      - {from: cpu0, to: gpu0, generation: 2}
      - {from: cpu1, to: [gpu1, gpu2], generation: 2}
      - {from: cpu0, to: nic0, generation: 2}
network: ib-fdr
