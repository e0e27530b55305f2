format: 1
gpu: p100-pcie
product: Tesla P100 PCIe 16 GB
architecture: pascal
clock: 1303 MHz
sm: {count: 56, threads: 2048, warp: 32, registers: 65536, shared_memory: 64 KiB}
peak: {f64: 4.67 TFlop/s, f32: 9.34 TFlop/s, f16: 18.68 TFlop/s}
memory: {size: 16 GiB, bandwidth: 732 GB/s}
l2: {size: 4 MiB}
pcie_generation: 3
power: {limit: 250}
