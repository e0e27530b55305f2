format: 1
gpu: a10
product: A10
architecture: ampere
clock: 1695 MHz
sm: {count: 72, threads: 1536, warp: 32, registers: 65536, shared_memory: 100 KiB}
peak: {f64: 0.488 TFlop/s, f32: 31.2 TFlop/s}
tensor: {tf32: 62.5 TFlop/s, f16: 125 TFlop/s, bf16: 125 TFlop/s}
memory: {size: 24 GiB, bandwidth: 600 GB/s}
l2: {size: 6 MiB}
pcie_generation: 4
power: {limit: 150}
