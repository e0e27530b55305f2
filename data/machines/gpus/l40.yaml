format: 1
gpu: l40
product: L40
architecture: ada
clock: 2490 MHz
sm: {count: 142, threads: 1536, warp: 32, registers: 65536, shared_memory: 100 KiB}
peak: {f64: 1.414 TFlop/s, f32: 90.5 TFlop/s}
tensor: {tf32: 90.5 TFlop/s, f16: 181 TFlop/s, bf16: 181 TFlop/s}
memory: {size: 48 GiB, bandwidth: 864 GB/s}
l2: {size: 96 MiB}
pcie_generation: 4
power: {limit: 300}
