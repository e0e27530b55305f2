format: 1
gpu: my-gpu
architecture: hopper
clock: 1755 MHz
sm: {count: 114}
peak: {f64: 25.6 TFlop/s, f32: 51.2 TFlop/s}
tensor: {f64: 51.2 TFlop/s, tf32: 378 TFlop/s, f16: 756 TFlop/s, bf16: 756 TFlop/s}
memory: {size: 80 GiB, bandwidth: 2 TB/s}
l2: {size: 50 MiB}
power: {limit: 350}
