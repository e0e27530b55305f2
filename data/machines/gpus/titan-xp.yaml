format: 1
gpu: titan-xp
product: TITAN Xp
architecture: pascal
clock: 1582 MHz
sm: {count: 30, threads: 2048, warp: 32, registers: 65536, shared_memory: 96 KiB}
peak: {f64: 0.38 TFlop/s, f32: 12.15 TFlop/s}
memory: {size: 12 GiB, bandwidth: 547.7 GB/s}
l2: {size: 3 MiB}
pcie_generation: 3
power: {limit: 250}
