format: 1
gpu: titan-x-pascal
product: TITAN X (Pascal)
architecture: pascal
clock: 1531 MHz
sm: {count: 28, threads: 2048, warp: 32, registers: 65536, shared_memory: 96 KiB}
peak: {f64: 0.343 TFlop/s, f32: 10.97 TFlop/s}
memory: {size: 12 GiB, bandwidth: 480 GB/s}
l2: {size: 3 MiB}
pcie_generation: 3
power: {limit: 250}
