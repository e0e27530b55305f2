format: 1
gpu: rtx-5080
product: GeForce RTX 5080
architecture: blackwell
clock: 2617 MHz
sm: {count: 84, threads: 1536, warp: 32, registers: 65536, shared_memory: 100 KiB}
peak: {f64: 0.879 TFlop/s, f32: 56.28 TFlop/s}
tensor: {tf32: 56.3 TFlop/s, f16: 112.6 TFlop/s, bf16: 112.6 TFlop/s}
memory: {size: 16 GiB, bandwidth: 960 GB/s}
l2: {size: 64 MiB}
pcie_generation: 5
power: {limit: 360}
stages_peer_copies: true
