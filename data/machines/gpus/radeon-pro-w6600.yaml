format: 1
gpu: radeon-pro-w6600
product: Radeon PRO W6600
architecture: rdna2
clock: 2903 MHz
sm: {count: 28, threads: 1024, warp: 32, registers: 65536, shared_memory: 64 KiB}
peak: {f64: 0.65 TFlop/s, f32: 10.4 TFlop/s}
memory: {size: 8 GiB, bandwidth: 224 GB/s}
l2: {size: 2 MiB}
l3: {size: 32 MiB}
pcie_generation: 4
pcie_lanes: 8
power: {limit: 130}
