# Written by hetcast-fit-catalogue.
format: 1
memory:
  efficiency: {value: 0.902, spread: 6%}
  read_efficiency: {value: 0.901, spread: 6%}
power:
  vector_energy: {value: 15.5, spread: 20%}
  tensor_energy: {value: 1.15, spread: 20%}
gemm:
  vector:
    efficiency:
      f64: {value: 0.868, spread: 6%}
      f32: {value: 0.959, spread: 6%}
    tile_cost: {value: 0.164, spread: 20%}
    startup: {value: 7.98, spread: 20%}
  tensor:
    efficiency:
      f64: {value: 1.04, spread: 6%}
      f32: {value: 0.757, spread: 6%}
      tf32: {value: 0.842, spread: 6%}
      f16: {value: 0.835, spread: 6%}
    tile_cost: {value: 0.222, spread: 20%}
    startup: {value: 109, spread: 20%}
  batched_tile: {value: 65.1, spread: 20%}
  wave_rounding: {value: 0.403, spread: 20%}
  streaming: {value: 0.885, spread: 6%}
conv:
  implicit: {value: 0.756, spread: 6%}
  fused_winograd: {value: 0.412, spread: 6%}
  winograd: {value: 0.743, spread: 6%}
  transforms: {value: 0.918, spread: 20%}
  setup: {value: 103 us, spread: 20%}
fft:
  compute: {value: 0.462, spread: 20%}
  streaming: {value: 1, spread: 6%}
  strided: {value: 0.0771, spread: 20%}
  crowding: {value: 1.97, spread: 20%}
  mixed_radix: {value: 0.0964, spread: 20%}
spmv:
  streaming: {value: 0.796, spread: 6%}
  row_bytes: {value: 33.2, spread: 20%}
  gather_bytes: {value: 2.58, spread: 20%}
  long_row: {value: 10.9 ns, spread: 20%}
  wide_rows: {value: 78.8, spread: 20%}
softmax:
  streaming: {value: 0.955, spread: 6%}
  rows_per_sm: {value: 10.3, spread: 20%}
  row_cycles: {value: 1278, spread: 20%}
layernorm:
  streaming: {value: 0.96, spread: 6%}
  rows_per_sm: {value: 36.8, spread: 20%}
  row_cycles: {value: 562, spread: 20%}
