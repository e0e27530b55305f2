format: 1
gpu: mi300a
product: Instinct MI300A (GPU part)
architecture: cdna3
clock: 2100 MHz
sm: {count: 228, threads: 2048, warp: 64, registers: 131072, shared_memory: 64 KiB}
peak: {f64: 61.3 TFlop/s, f32: 122.6 TFlop/s}
tensor: {f64: 122.6 TFlop/s, f32: 122.6 TFlop/s, tf32: 490.3 TFlop/s, f16: 980.6 TFlop/s, bf16: 980.6 TFlop/s}
memory: {size: 128 GiB, bandwidth: 5300 GB/s}
l2: {size: 24 MiB}
l3: {size: 256 MiB}
pcie_generation: 5
peer_bandwidth: 384 GB/s
power: {limit: 550}
