format: 1
gpu: gtx-680
product: GeForce GTX 680
architecture: kepler
clock: 1058 MHz
sm: {count: 8, threads: 2048, warp: 32, registers: 65536, shared_memory: 48 KiB}
peak: {f64: 0.135 TFlop/s, f32: 3.25 TFlop/s}
memory: {size: 2 GiB, bandwidth: 192.3 GB/s}
l2: {size: 0.5 MiB}
pcie_generation: 3
power: {limit: 195}
copy_engines: 1
