format: 1
gpu: gtx-980
product: GeForce GTX 980
architecture: maxwell
clock: 1216 MHz
sm: {count: 16, threads: 2048, warp: 32, registers: 65536, shared_memory: 96 KiB}
peak: {f64: 0.1556 TFlop/s, f32: 4.981 TFlop/s}
memory: {size: 4 GiB, bandwidth: 224.3 GB/s}
l2: {size: 2 MiB}
pcie_generation: 3
power: {limit: 165}
