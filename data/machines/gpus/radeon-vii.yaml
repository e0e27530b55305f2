format: 1
gpu: radeon-vii
product: Radeon VII
architecture: gcn5
clock: 1750 MHz
sm: {count: 60, threads: 2560, warp: 64, registers: 65536, shared_memory: 64 KiB}
peak: {f64: 3.36 TFlop/s, f32: 13.44 TFlop/s, f16: 26.88 TFlop/s}
memory: {size: 16 GiB, bandwidth: 1024 GB/s}
l2: {size: 4 MiB}
pcie_generation: 3
power: {limit: 300}
