format: 1
gpu: b200
product: B200 SXM 180 GB (HGX)
architecture: blackwell
clock: 1965 MHz
sm: {count: 148, threads: 2048, warp: 32, registers: 65536, shared_memory: 228 KiB}
peak: {f64: 37 TFlop/s, f32: 75 TFlop/s}
tensor: {f64: 37 TFlop/s, tf32: 1100 TFlop/s, f16: 2250 TFlop/s, bf16: 2250 TFlop/s}
memory: {size: 180 GiB, bandwidth: 7700 GB/s}
l2: {size: 126 MiB}
pcie_generation: 5
peer_bandwidth: 900 GB/s
power: {limit: 1000}
