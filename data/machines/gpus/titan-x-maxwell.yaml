format: 1
gpu: titan-x-maxwell
product: GeForce GTX TITAN X
architecture: maxwell
clock: 1075 MHz
sm: {count: 24, threads: 2048, warp: 32, registers: 65536, shared_memory: 96 KiB}
peak: {f64: 0.206 TFlop/s, f32: 6.605 TFlop/s}
memory: {size: 12 GiB, bandwidth: 336.5 GB/s}
l2: {size: 3 MiB}
pcie_generation: 3
power: {limit: 250}
