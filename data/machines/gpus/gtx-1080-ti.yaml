format: 1
gpu: gtx-1080-ti
product: GeForce GTX 1080 Ti
architecture: pascal
clock: 1582 MHz
sm: {count: 28, threads: 2048, warp: 32, registers: 65536, shared_memory: 96 KiB}
peak: {f64: 0.354 TFlop/s, f32: 11.34 TFlop/s}
memory: {size: 11 GiB, bandwidth: 484 GB/s}
l2: {size: 2.75 MiB}
pcie_generation: 3
power: {limit: 250}
