format: 1
gpu: a40
product: A40
architecture: ampere
clock: 1740 MHz
sm: {count: 84, threads: 1536, warp: 32, registers: 65536, shared_memory: 100 KiB}
peak: {f64: 0.585 TFlop/s, f32: 37.4 TFlop/s}
tensor: {tf32: 74.8 TFlop/s, f16: 149.7 TFlop/s, bf16: 149.7 TFlop/s}
memory: {size: 48 GiB, bandwidth: 696 GB/s}
l2: {size: 6 MiB}
pcie_generation: 4
peer_bandwidth: 56.25 GB/s
power: {limit: 300}
