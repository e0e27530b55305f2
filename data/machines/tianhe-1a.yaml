format: 1
machine: tianhe-1a
description: two Xeons and one M2050 in each node
nodes:
  - count: 7168
    cpu:
      name: Xeon X5670
      sockets: 2
      core_classes:
        - cores: 12
          clock: 2.93 GHz
          vector_units: [{bits: 128, f64: {fma: {throughput: 2.93 GHz}}, f32: {fma: {throughput: 2.93 GHz}}}]  # an add and a multiply a cycle
          l1: {size: 32 KiB}
          l2: {size: 256 KiB}
          l3: {size: 12 MiB, shared_by: 6}
      memory:
        size: 32 GiB
        bandwidth: {load: {points: 51 GB/s, origin: assumed, spread: 10%}}  # 80% of 64 GB/s
    gpus: [m2050]
    nics: 1
    peer_access: none
    links:
      - {from: cpu0, to: cpu1, kind: socket, bandwidth: 10 GB/s, origin: assumed}
      - {from: cpu0, to: [gpu0, nic0], generation: 2}
network: tianhe
