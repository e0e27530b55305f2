format: 1
gpu: rtx-3090
product: GeForce RTX 3090
architecture: ampere
clock: 1695 MHz
sm: {count: 82, threads: 1536, warp: 32, registers: 65536, shared_memory: 100 KiB}
peak: {f64: 0.556 TFlop/s, f32: 35.58 TFlop/s}
tensor: {tf32: 35.6 TFlop/s, f16: 71.2 TFlop/s, bf16: 71.2 TFlop/s}
memory: {size: 24 GiB, bandwidth: 936 GB/s}
l2: {size: 6 MiB}
pcie_generation: 4
peer_bandwidth: 56.25 GB/s
power: {limit: 350}
stages_peer_copies: true
