format: 1
gpu: gtx-970
product: GeForce GTX 970
architecture: maxwell
clock: 1178 MHz
sm: {count: 13, threads: 2048, warp: 32, registers: 65536, shared_memory: 96 KiB}
peak: {f64: 0.1225 TFlop/s, f32: 3.92 TFlop/s}
memory: {size: 4 GiB, bandwidth: 224.3 GB/s}
l2: {size: 1.75 MiB}
pcie_generation: 3
power: {limit: 145}
