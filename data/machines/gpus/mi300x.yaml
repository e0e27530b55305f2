format: 1
gpu: mi300x
product: Instinct MI300X
architecture: cdna3
clock: 2100 MHz
sm: {count: 304, threads: 2048, warp: 64, registers: 131072, shared_memory: 64 KiB}
peak: {f64: 81.7 TFlop/s, f32: 163.4 TFlop/s}
tensor: {f64: 163.4 TFlop/s, f32: 163.4 TFlop/s, tf32: 653.7 TFlop/s, f16: 1307.4 TFlop/s, bf16: 1307.4 TFlop/s}
memory: {size: 192 GiB, bandwidth: 5300 GB/s}
l2: {size: 32 MiB}
l3: {size: 256 MiB}
pcie_generation: 5
peer_bandwidth: 448 GB/s
power: {limit: 750}
