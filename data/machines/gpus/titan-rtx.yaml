format: 1
gpu: titan-rtx
product: TITAN RTX
architecture: turing
clock: 1770 MHz
sm: {count: 72, threads: 1024, warp: 32, registers: 65536, shared_memory: 64 KiB}
peak: {f64: 0.51 TFlop/s, f32: 16.31 TFlop/s}
tensor: {f16: 130.5 TFlop/s}
memory: {size: 24 GiB, bandwidth: 672 GB/s}
l2: {size: 6 MiB}
pcie_generation: 3
peer_bandwidth: 50 GB/s
power: {limit: 280}
stages_peer_copies: true
