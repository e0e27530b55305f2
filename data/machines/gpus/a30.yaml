format: 1
gpu: a30
product: A30
architecture: ampere
clock: 1440 MHz
sm: {count: 56, threads: 2048, warp: 32, registers: 65536, shared_memory: 164 KiB}
peak: {f64: 5.2 TFlop/s, f32: 10.3 TFlop/s}
tensor: {f64: 10.3 TFlop/s, tf32: 82 TFlop/s, f16: 165 TFlop/s, bf16: 165 TFlop/s}
memory: {size: 24 GiB, bandwidth: 933 GB/s}
l2: {size: 24 MiB}
pcie_generation: 4
peer_bandwidth: 100 GB/s
power: {limit: 165}
