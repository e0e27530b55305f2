format: 1
gpu: titan-v
product: TITAN V
architecture: volta
clock: 1455 MHz
sm: {count: 80, threads: 2048, warp: 32, registers: 65536, shared_memory: 96 KiB}
peak: {f64: 7.45 TFlop/s, f32: 14.9 TFlop/s}
tensor: {f16: 119.2 TFlop/s}
memory: {size: 12 GiB, bandwidth: 652.8 GB/s}
l2: {size: 4.5 MiB}
pcie_generation: 3
power: {limit: 250}
