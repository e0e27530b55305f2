format: 1
gpu: t4
product: Tesla T4
architecture: turing
clock: 1590 MHz
sm: {count: 40, threads: 1024, warp: 32, registers: 65536, shared_memory: 64 KiB}
peak: {f64: 0.254 TFlop/s, f32: 8.1 TFlop/s}
tensor: {f16: 65 TFlop/s}
memory: {size: 16 GiB, bandwidth: 320 GB/s}
l2: {size: 4 MiB}
pcie_generation: 3
power: {limit: 70}
