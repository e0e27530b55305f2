format: 1
gpu: t1000
product: T1000
architecture: turing
clock: 1395 MHz
sm: {count: 14, threads: 1024, warp: 32, registers: 65536, shared_memory: 64 KiB}
peak: {f64: 0.078 TFlop/s, f32: 2.5 TFlop/s}
memory: {size: 8 GiB, bandwidth: 160 GB/s}
l2: {size: 1 MiB}
pcie_generation: 3
power: {limit: 50}
