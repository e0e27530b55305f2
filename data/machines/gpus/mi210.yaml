format: 1
gpu: mi210
product: Instinct MI210
architecture: cdna2
clock: 1700 MHz
sm: {count: 104, threads: 2048, warp: 64, registers: 131072, shared_memory: 64 KiB}
peak: {f64: 22.63 TFlop/s, f32: 22.63 TFlop/s}
tensor: {f64: 45.3 TFlop/s, f32: 45.3 TFlop/s, f16: 181 TFlop/s, bf16: 181 TFlop/s}
memory: {size: 64 GiB, bandwidth: 1638.4 GB/s}
l2: {size: 8 MiB}
pcie_generation: 4
peer_bandwidth: 150 GB/s
power: {limit: 300}
