format: 1
gpu: k20
product: Tesla K20
architecture: kepler
clock: 706 MHz
sm: {count: 13, threads: 2048, warp: 32, registers: 65536, shared_memory: 48 KiB}
peak: {f64: 1.175 TFlop/s, f32: 3.524 TFlop/s}
memory: {size: 5 GiB, bandwidth: 208 GB/s, after_ecc: {value: 0.875, origin: assumed}}
l2: {size: 1.25 MiB}
pcie_generation: 2
power: {limit: 225}
