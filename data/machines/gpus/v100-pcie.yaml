format: 1
gpu: v100-pcie
product: Tesla V100 PCIe
architecture: volta
clock: 1380 MHz
sm: {count: 80, threads: 2048, warp: 32, registers: 65536, shared_memory: 96 KiB}
peak: {f64: 7 TFlop/s, f32: 14.1 TFlop/s}
tensor: {f16: 112 TFlop/s}
memory: {size: 16 GiB, bandwidth: 900 GB/s}
l2: {size: 6 MiB}
pcie_generation: 3
power: {limit: 250}
