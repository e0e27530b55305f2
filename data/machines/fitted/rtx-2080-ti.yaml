# Written by hetcast-fit-catalogue.
format: 1
memory:
  efficiency: {value: 0.812, spread: 6%}
  read_efficiency: {value: 0.898, spread: 6%}
power:
  vector_energy: {value: 18.8, spread: 20%}
  tensor_energy: {value: 2.36, spread: 20%}
gemm:
  vector:
    efficiency:
      f64: {value: 0.869, spread: 6%}
      f32: {value: 0.874, spread: 6%}
    tile_cost: {value: 0.183, spread: 20%}
    startup: {value: 8.84, spread: 20%}
  tensor:
    efficiency:
      f64: {value: 1, spread: 6%}
      f32: {value: 0.727, spread: 6%}
      tf32: {value: 0.858, spread: 6%}
      f16: {value: 0.833, spread: 6%}
    tile_cost: {value: 0.235, spread: 20%}
    startup: {value: 104, spread: 20%}
  batched_tile: {value: 57.1, spread: 20%}
  wave_rounding: {value: 0.361, spread: 20%}
  streaming: {value: 0.869, spread: 6%}
conv:
  implicit: {value: 0.763, spread: 6%}
  fused_winograd: {value: 0.572, spread: 6%}
  winograd: {value: 0.756, spread: 6%}
  transforms: {value: 1.18, spread: 20%}
fft:
  compute: {value: 0.458, spread: 20%}
  streaming: {value: 0.944, spread: 6%}
  strided: {value: 0.0851, spread: 20%}
  crowding: {value: 2.33, spread: 20%}
  mixed_radix: {value: 0.0963, spread: 20%}
spmv:
  streaming: {value: 0.832, spread: 6%}
  row_bytes: {value: 37.5, spread: 20%}
  gather_bytes: {value: 17.9, spread: 20%}
  long_row: {value: 11 ns, spread: 20%}
  wide_rows: {value: 69.3, spread: 20%}
softmax:
  streaming: {value: 1.01, spread: 6%}
  rows_per_sm: {value: 8.4, spread: 20%}
  row_cycles: {value: 1152, spread: 20%}
layernorm:
  streaming: {value: 0.964, spread: 6%}
  rows_per_sm: {value: 31.2, spread: 20%}
  row_cycles: {value: 223, spread: 20%}
