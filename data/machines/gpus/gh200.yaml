format: 1
gpu: gh200
product: GH200 (GPU part, 96 GB HBM3)
architecture: hopper
clock: 1980 MHz
sm: {count: 132, threads: 2048, warp: 32, registers: 65536, shared_memory: 228 KiB}
peak: {f64: 33.5 TFlop/s, f32: 66.9 TFlop/s}
tensor: {f64: 66.9 TFlop/s, tf32: 494.7 TFlop/s, f16: 989.4 TFlop/s, bf16: 989.4 TFlop/s}
memory: {size: 96 GiB, bandwidth: 4000 GB/s}
l2: {size: 60 MiB}
pcie_generation: 5
peer_bandwidth: 450 GB/s
power: {limit: 700}
