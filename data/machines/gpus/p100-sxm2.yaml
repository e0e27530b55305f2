format: 1
gpu: p100-sxm2
product: Tesla P100 SXM2
architecture: pascal
clock: 1480 MHz
sm: {count: 56, threads: 2048, warp: 32, registers: 65536, shared_memory: 64 KiB}
peak: {f64: 5.304 TFlop/s, f32: 10.61 TFlop/s, f16: 21.22 TFlop/s}
memory: {size: 16 GiB, bandwidth: 732 GB/s}
l2: {size: 4 MiB}
pcie_generation: 3
peer_bandwidth: 80 GB/s
power: {limit: 300}
