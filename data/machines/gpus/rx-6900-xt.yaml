format: 1
gpu: rx-6900-xt
product: Radeon RX 6900 XT
architecture: rdna2
clock: 2250 MHz
sm: {count: 80, threads: 1024, warp: 32, registers: 65536, shared_memory: 64 KiB}
peak: {f64: 1.44 TFlop/s, f32: 23.04 TFlop/s}
memory: {size: 16 GiB, bandwidth: 512 GB/s}
l2: {size: 4 MiB}
l3: {size: 128 MiB}
pcie_generation: 4
power: {limit: 300}
