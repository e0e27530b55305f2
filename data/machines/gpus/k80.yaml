format: 1
gpu: k80
product: Tesla K80 (one of its two GPUs)
architecture: kepler
clock: 875 MHz
sm: {count: 13, threads: 2048, warp: 32, registers: 131072, shared_memory: 112 KiB}
peak: {f64: 1.456 TFlop/s, f32: 4.368 TFlop/s}
memory: {size: 12 GiB, bandwidth: 240 GB/s, after_ecc: {value: 0.875, origin: assumed}}
l2: {size: 1.5 MiB}
pcie_generation: 3
power: {limit: 150}
