# Written by hetcast-fit-catalogue.
format: 1
memory:
  efficiency: {value: 0.882, spread: 6%}
  read_efficiency: {value: 0.906, spread: 6%}
power:
  vector_energy: {value: 15.8, spread: 20%}
  tensor_energy: {value: 1.13, spread: 20%}
gemm:
  vector:
    efficiency:
      f64: {value: 0.868, spread: 6%}
      f32: {value: 0.952, spread: 6%}
    tile_cost: {value: 0.164, spread: 20%}
    startup: {value: 7.99, spread: 20%}
  tensor:
    efficiency:
      f64: {value: 1.04, spread: 6%}
      f32: {value: 0.757, spread: 6%}
      tf32: {value: 0.842, spread: 6%}
      f16: {value: 0.844, spread: 6%}
    tile_cost: {value: 0.222, spread: 20%}
    startup: {value: 109, spread: 20%}
  batched_tile: {value: 66.2, spread: 20%}
  wave_rounding: {value: 0.403, spread: 20%}
  streaming: {value: 0.891, spread: 6%}
conv:
  implicit: {value: 0.754, spread: 6%}
  fused_winograd: {value: 0.409, spread: 6%}
  winograd: {value: 0.727, spread: 6%}
  transforms: {value: 0.881, spread: 20%}
  setup: {value: 109 us, spread: 20%}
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
  streaming: {value: 0.946, spread: 6%}
  rows_per_sm: {value: 10.5, spread: 20%}
  row_cycles: {value: 1199, spread: 20%}
layernorm:
  streaming: {value: 0.938, spread: 6%}
  rows_per_sm: {value: 36.8, spread: 20%}
  row_cycles: {value: 568, spread: 20%}
