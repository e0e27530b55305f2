format: 1
gpu: m40
product: Tesla M40
architecture: maxwell
clock: 1114 MHz
sm: {count: 24, threads: 2048, warp: 32, registers: 65536, shared_memory: 96 KiB}
peak: {f64: 0.214 TFlop/s, f32: 6.844 TFlop/s}
memory: {size: 12 GiB, bandwidth: 288 GB/s, after_ecc: {value: 0.875, origin: assumed}}
l2: {size: 3 MiB}
pcie_generation: 3
power: {limit: 250}
