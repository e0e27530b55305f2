format: 1
gpu: rtx-4090
product: GeForce RTX 4090
architecture: ada
clock: 2520 MHz
sm: {count: 128, threads: 1536, warp: 32, registers: 65536, shared_memory: 100 KiB}
peak: {f64: 1.29 TFlop/s, f32: 82.6 TFlop/s}
tensor: {tf32: 82.6 TFlop/s, f16: 165.2 TFlop/s, bf16: 165.2 TFlop/s}
memory: {size: 24 GiB, bandwidth: 1008 GB/s}
l2: {size: 72 MiB}
pcie_generation: 4
power: {limit: 450}
stages_peer_copies: true
