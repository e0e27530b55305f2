format: 1
gpu: h100-pcie
product: H100 PCIe 80 GB
architecture: hopper
clock: 1755 MHz
sm: {count: 114, threads: 2048, warp: 32, registers: 65536, shared_memory: 228 KiB}
peak: {f64: 25.6 TFlop/s, f32: 51.2 TFlop/s}
tensor: {f64: 51.2 TFlop/s, tf32: 378 TFlop/s, f16: 756 TFlop/s, bf16: 756 TFlop/s}
memory: {size: 80 GiB, bandwidth: 2039 GB/s}
l2: {size: 50 MiB}
pcie_generation: 5
peer_bandwidth: 300 GB/s
power: {limit: 350}
