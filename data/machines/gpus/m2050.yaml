format: 1
gpu: m2050
product: Tesla M2050
architecture: fermi
clock: 1150 MHz
sm: {count: 14, threads: 1536, warp: 32, registers: 32768, shared_memory: 48 KiB}
peak: {f64: 0.515 TFlop/s, f32: 1.03 TFlop/s}
memory: {size: 3 GiB, bandwidth: 148.4 GB/s, after_ecc: {value: 0.875, origin: assumed}}
l2: {size: 0.75 MiB}
pcie_generation: 2
power: {limit: 225}
