format: 1
gpu: v100s-pcie
product: Tesla V100S PCIe
architecture: volta
clock: 1597 MHz
sm: {count: 80, threads: 2048, warp: 32, registers: 65536, shared_memory: 96 KiB}
peak: {f64: 8.2 TFlop/s, f32: 16.4 TFlop/s}
tensor: {f16: 130 TFlop/s}
memory: {size: 32 GiB, bandwidth: 1134 GB/s}
l2: {size: 6 MiB}
pcie_generation: 3
power: {limit: 250}
