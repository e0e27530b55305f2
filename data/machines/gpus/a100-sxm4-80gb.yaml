format: 1
gpu: a100-sxm4-80gb
product: A100 SXM4 80 GB
architecture: ampere
clock: 1410 MHz
sm: {count: 108, threads: 2048, warp: 32, registers: 65536, shared_memory: 164 KiB}
peak: {f64: 9.7 TFlop/s, f32: 19.5 TFlop/s}
tensor: {f64: 19.5 TFlop/s, tf32: 156 TFlop/s, f16: 312 TFlop/s, bf16: 312 TFlop/s}
memory: {size: 80 GiB, bandwidth: 2039 GB/s}
l2: {size: 40 MiB}
pcie_generation: 4
peer_bandwidth: 300 GB/s
power: {limit: 400}
