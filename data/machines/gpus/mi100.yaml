format: 1
gpu: mi100
product: Instinct MI100
architecture: cdna1
clock: 1502 MHz
sm: {count: 120, threads: 2560, warp: 64, registers: 65536, shared_memory: 64 KiB}
peak: {f64: 11.54 TFlop/s, f32: 23.07 TFlop/s}
tensor: {f32: 46.1 TFlop/s, f16: 184.6 TFlop/s, bf16: 92.3 TFlop/s}
memory: {size: 32 GiB, bandwidth: 1228.8 GB/s}
l2: {size: 8 MiB}
pcie_generation: 4
peer_bandwidth: 138 GB/s
power: {limit: 300}
