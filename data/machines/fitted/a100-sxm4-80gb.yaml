# Written by hetcast-fit-catalogue.
format: 1
memory:
  efficiency: {value: 0.87, spread: 6%}
  read_efficiency: {value: 0.895, spread: 6%}
power:
  vector_energy: {value: 15.8, spread: 20%}
  tensor_energy: {value: 1.18, spread: 20%}
gemm:
  vector:
    efficiency:
      f64: {value: 0.868, spread: 6%}
      f32: {value: 0.954, spread: 6%}
    tile_cost: {value: 0.162, spread: 20%}
    startup: {value: 8.1, spread: 20%}
  tensor:
    efficiency:
      f64: {value: 1.05, spread: 6%}
      f32: {value: 0.757, spread: 6%}
      tf32: {value: 0.834, spread: 6%}
      f16: {value: 0.829, spread: 6%}
    tile_cost: {value: 0.22, spread: 20%}
    startup: {value: 112, spread: 20%}
  batched_tile: {value: 65.6, spread: 20%}
  wave_rounding: {value: 0.398, spread: 20%}
  streaming: {value: 0.878, spread: 6%}
conv:
  implicit: {value: 0.756, spread: 6%}
  fused_winograd: {value: 0.412, spread: 6%}
  winograd: {value: 0.743, spread: 6%}
  transforms: {value: 0.918, spread: 20%}
  setup: {value: 103 us, spread: 20%}
fft:
  compute: {value: 0.464, spread: 20%}
  streaming: {value: 0.988, spread: 6%}
  strided: {value: 0.0795, spread: 20%}
  crowding: {value: 2.03, spread: 20%}
  mixed_radix: {value: 0.0964, spread: 20%}
spmv:
  streaming: {value: 0.796, spread: 6%}
  row_bytes: {value: 33.2, spread: 20%}
  gather_bytes: {value: 2.58, spread: 20%}
  long_row: {value: 10.9 ns, spread: 20%}
  wide_rows: {value: 78.8, spread: 20%}
softmax:
  streaming: {value: 0.949, spread: 6%}
  rows_per_sm: {value: 10.4, spread: 20%}
  row_cycles: {value: 1242, spread: 20%}
layernorm:
  streaming: {value: 0.95, spread: 6%}
  rows_per_sm: {value: 36.4, spread: 20%}
  row_cycles: {value: 570, spread: 20%}
