format: 1
gpu: p4
product: Tesla P4
architecture: pascal
clock: 1063 MHz
sm: {count: 20, threads: 2048, warp: 32, registers: 65536, shared_memory: 96 KiB}
peak: {f64: 0.17 TFlop/s, f32: 5.443 TFlop/s}
memory: {size: 8 GiB, bandwidth: 192 GB/s, after_ecc: {value: 0.875, origin: assumed}}
l2: {size: 2 MiB}
pcie_generation: 3
power: {limit: 75}
