format: 1
gpu: h100-sxm
product: H100 SXM5 80 GB
architecture: hopper
clock: 1980 MHz
sm: {count: 132, threads: 2048, warp: 32, registers: 65536, shared_memory: 228 KiB}
peak: {f64: 33.5 TFlop/s, f32: 66.9 TFlop/s}
tensor: {f64: 66.9 TFlop/s, tf32: 494.7 TFlop/s, f16: 989.4 TFlop/s, bf16: 989.4 TFlop/s}
memory: {size: 80 GiB, bandwidth: 3352 GB/s}
l2: {size: 50 MiB}
pcie_generation: 5
peer_bandwidth: 450 GB/s
power: {limit: 700}
