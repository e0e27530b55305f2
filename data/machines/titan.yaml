format: 1
machine: titan
description: one Opteron and one K20X in each node
nodes:
  - count: 18688
    cpu:
      name: Opteron 6274
      sockets: 1
      core_classes:
        - cores: 16
          clock: 2.2 GHz
          vector_units: [{bits: 128, f64: {fma: {throughput: 2.2 GHz}}, f32: {fma: {throughput: 2.2 GHz}}}]  # two cores share two FMA units
          l1: {size: 16 KiB}
          l2: {size: 1024 KiB}
          l3: {size: 6 MiB, shared_by: 8}
      memory:
        size: 32 GiB
        bandwidth: {load: {points: 41 GB/s, origin: assumed, spread: 10%}}  # 80% of 51 GB/s
    gpus:
      - {model: k20, name: k20x, product: Tesla K20X, clock: 732 MHz, sm: {count: 14}, power: {limit: 235},
         peak: {f64: 1.312 TFlop/s, f32: 3.935 TFlop/s}, memory: {size: 6 GiB, bandwidth: 250 GB/s}}
    nics: 1
    links: [{from: cpu0, to: gpu0, generation: 2}]
network:
  name: gemini
  origin: assumed
  topology: torus:25x32x24
  hop_latency: 0.1 us
  regimes: [{latency: 1 us, overhead: 0.2 us, gap: 0.2 us, bandwidth: 5 GB/s}]
