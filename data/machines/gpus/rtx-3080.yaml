format: 1
gpu: rtx-3080
product: GeForce RTX 3080 10 GB
architecture: ampere
clock: 1710 MHz
sm: {count: 68, threads: 1536, warp: 32, registers: 65536, shared_memory: 100 KiB}
peak: {f64: 0.465 TFlop/s, f32: 29.77 TFlop/s}
tensor: {tf32: 29.8 TFlop/s, f16: 59.5 TFlop/s, bf16: 59.5 TFlop/s}
memory: {size: 10 GiB, bandwidth: 760 GB/s}
l2: {size: 5 MiB}
pcie_generation: 4
power: {limit: 320}
stages_peer_copies: true
