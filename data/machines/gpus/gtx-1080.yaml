format: 1
gpu: gtx-1080
product: GeForce GTX 1080
architecture: pascal
clock: 1733 MHz
sm: {count: 20, threads: 2048, warp: 32, registers: 65536, shared_memory: 96 KiB}
peak: {f64: 0.277 TFlop/s, f32: 8.873 TFlop/s}
memory: {size: 8 GiB, bandwidth: 320 GB/s}
l2: {size: 2 MiB}
pcie_generation: 3
power: {limit: 180}
