format: 1
gpu: rtx-2080-ti
product: GeForce RTX 2080 Ti
architecture: turing
clock: 1545 MHz
sm: {count: 68, threads: 1024, warp: 32, registers: 65536, shared_memory: 64 KiB}
peak: {f64: 0.42 TFlop/s, f32: 13.45 TFlop/s}
tensor: {f16: 53.8 TFlop/s}
memory: {size: 11 GiB, bandwidth: 616 GB/s}
l2: {size: 5.5 MiB}
pcie_generation: 3
peer_bandwidth: 50 GB/s
power: {limit: 250}
stages_peer_copies: true
