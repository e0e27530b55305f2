format: 1
gpu: rtx-a6000
product: RTX A6000
architecture: ampere
clock: 1800 MHz
sm: {count: 84, threads: 1536, warp: 32, registers: 65536, shared_memory: 100 KiB}
peak: {f64: 0.605 TFlop/s, f32: 38.71 TFlop/s}
tensor: {tf32: 77.4 TFlop/s, f16: 154.8 TFlop/s, bf16: 154.8 TFlop/s}
memory: {size: 48 GiB, bandwidth: 768 GB/s}
l2: {size: 6 MiB}
pcie_generation: 4
peer_bandwidth: 56.25 GB/s
power: {limit: 300}
