format: 1
gpu: rtx-5090
product: GeForce RTX 5090
architecture: blackwell
clock: 2407 MHz
sm: {count: 170, threads: 1536, warp: 32, registers: 65536, shared_memory: 100 KiB}
peak: {f64: 1.637 TFlop/s, f32: 104.8 TFlop/s}
tensor: {tf32: 104.8 TFlop/s, f16: 209.5 TFlop/s, bf16: 209.5 TFlop/s}
memory: {size: 32 GiB, bandwidth: 1792 GB/s}
l2: {size: 96 MiB}
pcie_generation: 5
power: {limit: 575}
stages_peer_copies: true
