format: 1
gpu: v100-sxm2
product: Tesla V100 SXM2
architecture: volta
clock: 1530 MHz
sm: {count: 80, threads: 2048, warp: 32, registers: 65536, shared_memory: 96 KiB}
peak: {f64: 7.8 TFlop/s, f32: 15.7 TFlop/s}
tensor: {f16: 125 TFlop/s}
memory: {size: 16 GiB, bandwidth: 900 GB/s}
l2: {size: 6 MiB}
pcie_generation: 3
peer_bandwidth: 150 GB/s
power: {limit: 300}
