format: 1
gpu: rtx-a4000
product: RTX A4000
architecture: ampere
clock: 1560 MHz
sm: {count: 48, threads: 1536, warp: 32, registers: 65536, shared_memory: 100 KiB}
peak: {f64: 0.2995 TFlop/s, f32: 19.17 TFlop/s}
tensor: {tf32: 38.3 TFlop/s, f16: 76.7 TFlop/s, bf16: 76.7 TFlop/s}
memory: {size: 16 GiB, bandwidth: 448 GB/s}
l2: {size: 4 MiB}
pcie_generation: 4
power: {limit: 140}
