format: 1
gpu: radeon-pro-w7800
product: Radeon PRO W7800
architecture: rdna3
clock: 2525 MHz
sm: {count: 70, threads: 1024, warp: 32, registers: 98304, shared_memory: 64 KiB}
peak: {f64: 1.414 TFlop/s, f32: 45.25 TFlop/s}
tensor: {f16: 90.5 TFlop/s, bf16: 90.5 TFlop/s}
memory: {size: 32 GiB, bandwidth: 576 GB/s}
l2: {size: 6 MiB}
l3: {size: 64 MiB}
pcie_generation: 4
power: {limit: 260}
