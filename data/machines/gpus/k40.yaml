format: 1
gpu: k40
product: Tesla K40
architecture: kepler
clock: 875 MHz
sm: {count: 15, threads: 2048, warp: 32, registers: 65536, shared_memory: 48 KiB}
peak: {f64: 1.68 TFlop/s, f32: 5.04 TFlop/s}
memory: {size: 12 GiB, bandwidth: 288 GB/s, after_ecc: {value: 0.875, origin: assumed}}
l2: {size: 1.5 MiB}
pcie_generation: 3
power: {limit: 235, sustained: 0.851}  # it runs at 745 MHz unless boost is selected
