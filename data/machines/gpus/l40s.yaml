format: 1
gpu: l40s
product: L40S
architecture: ada
clock: 2520 MHz
sm: {count: 142, threads: 1536, warp: 32, registers: 65536, shared_memory: 100 KiB}
peak: {f64: 1.43 TFlop/s, f32: 91.6 TFlop/s}
tensor: {tf32: 183 TFlop/s, f16: 362 TFlop/s, bf16: 362 TFlop/s}
memory: {size: 48 GiB, bandwidth: 864 GB/s}
l2: {size: 96 MiB}
pcie_generation: 4
power: {limit: 350}
