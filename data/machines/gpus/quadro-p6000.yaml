format: 1
gpu: quadro-p6000
product: Quadro P6000
architecture: pascal
clock: 1645 MHz
sm: {count: 30, threads: 2048, warp: 32, registers: 65536, shared_memory: 96 KiB}
peak: {f64: 0.395 TFlop/s, f32: 12.63 TFlop/s}
memory: {size: 24 GiB, bandwidth: 432 GB/s}
l2: {size: 3 MiB}
pcie_generation: 3
power: {limit: 250}
