format: 1
gpu: quadro-k5200
product: Quadro K5200
architecture: kepler
clock: 771 MHz
sm: {count: 12, threads: 2048, warp: 32, registers: 65536, shared_memory: 48 KiB}
peak: {f64: 0.148 TFlop/s, f32: 3.553 TFlop/s}
memory: {size: 8 GiB, bandwidth: 192 GB/s}
l2: {size: 1 MiB}
pcie_generation: 3
power: {limit: 150}
