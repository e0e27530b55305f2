format: 1
gpu: h100-nvl
product: H100 NVL
architecture: hopper
clock: 1785 MHz
sm: {count: 132, threads: 2048, warp: 32, registers: 65536, shared_memory: 228 KiB}
peak: {f64: 30 TFlop/s, f32: 60 TFlop/s}
tensor: {f64: 60 TFlop/s, tf32: 417 TFlop/s, f16: 835 TFlop/s, bf16: 835 TFlop/s}
memory: {size: 94 GiB, bandwidth: 3938 GB/s}
l2: {size: 60 MiB}
pcie_generation: 5
peer_bandwidth: 300 GB/s
power: {limit: 400}
