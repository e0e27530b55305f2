format: 1
gpu: gtx-titan
product: GeForce GTX TITAN
architecture: kepler
clock: 876 MHz
sm: {count: 14, threads: 2048, warp: 32, registers: 65536, shared_memory: 48 KiB}
peak: {f64: 1.5 TFlop/s, f32: 4.709 TFlop/s}
memory: {size: 6 GiB, bandwidth: 288.4 GB/s}
l2: {size: 1.5 MiB}
pcie_generation: 3
power: {limit: 230}
copy_engines: 1
