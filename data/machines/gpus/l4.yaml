format: 1
gpu: l4
product: L4
architecture: ada
clock: 2040 MHz
sm: {count: 58, threads: 1536, warp: 32, registers: 65536, shared_memory: 100 KiB}
peak: {f64: 0.473 TFlop/s, f32: 30.3 TFlop/s}
tensor: {tf32: 60 TFlop/s, f16: 121 TFlop/s, bf16: 121 TFlop/s}
memory: {size: 24 GiB, bandwidth: 300 GB/s}
l2: {size: 48 MiB}
pcie_generation: 4
power: {limit: 72}
