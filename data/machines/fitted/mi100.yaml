# Written by hetcast-fit-catalogue.
format: 1
memory:
  efficiency: {value: 0.814, spread: 6%}
  read_efficiency: {value: 0.829, spread: 6%}
power:
  vector_energy: {value: 14.9, spread: 20%}
  tensor_energy: {value: 1.72, spread: 20%}
gemm:
  vector:
    efficiency:
      f64: {value: 0.856, spread: 6%}
      f32: {value: 0.904, spread: 6%}
    tile_cost: {value: 0.178, spread: 20%}
    startup: {value: 9.12, spread: 20%}
  tensor:
    efficiency:
      f64: {value: 1.01, spread: 6%}
      f32: {value: 0.758, spread: 6%}
      tf32: {value: 0.872, spread: 6%}
      f16: {value: 0.828, spread: 6%}
    tile_cost: {value: 0.229, spread: 20%}
    startup: {value: 107, spread: 20%}
  batched_tile: {value: 67.4, spread: 20%}
  wave_rounding: {value: 0.379, spread: 20%}
  streaming: {value: 0.914, spread: 6%}
conv:
  implicit: {value: 0.755, spread: 6%}
  fused_winograd: {value: 0.43, spread: 6%}
  winograd: {value: 0.774, spread: 6%}
  transforms: {value: 0.929, spread: 20%}
  setup: {value: 79.5 us, spread: 20%}
fft:
  compute: {value: 0.47, spread: 20%}
  streaming: {value: 0.966, spread: 6%}
  strided: {value: 0.0894, spread: 20%}
  crowding: {value: 2.03, spread: 20%}
  mixed_radix: {value: 0.0964, spread: 20%}
spmv:
  streaming: {value: 0.772, spread: 6%}
  row_bytes: {value: 32.1, spread: 20%}
  gather_bytes: {value: 2.92, spread: 20%}
  long_row: {value: 136 ns, spread: 20%}
  wide_rows: {value: 69.5, spread: 20%}
softmax:
  streaming: {value: 0.81, spread: 6%}
  rows_per_sm: {value: 26.4, spread: 20%}
  row_cycles: {value: 1327, spread: 20%}
layernorm:
  streaming: {value: 0.988, spread: 6%}
  rows_per_sm: {value: 26.1, spread: 20%}
  row_cycles: {value: 640, spread: 20%}
