format: 1
gpu: mi250x
product: Instinct MI250X (one GCD)
architecture: cdna2
clock: 1700 MHz
sm: {count: 110, threads: 2048, warp: 64, registers: 131072, shared_memory: 64 KiB}
peak: {f64: 23.94 TFlop/s, f32: 23.94 TFlop/s}
tensor: {f64: 47.9 TFlop/s, f32: 47.9 TFlop/s, f16: 191.5 TFlop/s, bf16: 191.5 TFlop/s}
memory: {size: 64 GiB, bandwidth: 1638.4 GB/s}
l2: {size: 8 MiB}
pcie_generation: 4
peer_bandwidth: 200 GB/s
power: {limit: 280}
