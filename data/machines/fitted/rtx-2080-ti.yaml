# Written by hetcast-fit-catalogue.
format: 1
memory:
  efficiency: {value: 0.806, spread: 6%}
  read_efficiency: {value: 0.889, spread: 6%}
power:
  vector_energy: {value: 20, spread: 20%}
  tensor_energy: {value: 2.34, spread: 20%}
gemm:
  vector:
    efficiency:
      f64: {value: 0.868, spread: 6%}
      f32: {value: 0.905, spread: 6%}
    tile_cost: {value: 0.163, spread: 20%}
    startup: {value: 8.3, spread: 20%}
  tensor:
    efficiency:
      f64: {value: 1.03, spread: 6%}
      f32: {value: 0.757, spread: 6%}
      tf32: {value: 0.854, spread: 6%}
      f16: {value: 0.832, spread: 6%}
    tile_cost: {value: 0.225, spread: 20%}
    startup: {value: 105, spread: 20%}
  batched_tile: {value: 65.2, spread: 20%}
  wave_rounding: {value: 0.402, spread: 20%}
  streaming: {value: 0.894, spread: 6%}
conv:
  implicit: {value: 0.768, spread: 6%}
  fused_winograd: {value: 0.415, spread: 6%}
  winograd: {value: 0.8, spread: 6%}
  transforms: {value: 1.14, spread: 20%}
  setup: {value: 89.6 us, spread: 20%}
fft:
  compute: {value: 0.468, spread: 20%}
  streaming: {value: 0.945, spread: 6%}
  strided: {value: 0.0851, spread: 20%}
  crowding: {value: 2.34, spread: 20%}
  mixed_radix: {value: 0.0964, spread: 20%}
spmv:
  streaming: {value: 0.805, spread: 6%}
  row_bytes: {value: 31.7, spread: 20%}
  gather_bytes: {value: 2.6, spread: 20%}
  long_row: {value: 11.2 ns, spread: 20%}
  wide_rows: {value: 77.7, spread: 20%}
softmax:
  streaming: {value: 0.983, spread: 6%}
  rows_per_sm: {value: 8.98, spread: 20%}
  row_cycles: {value: 1245, spread: 20%}
layernorm:
  streaming: {value: 0.969, spread: 6%}
  rows_per_sm: {value: 33.1, spread: 20%}
  row_cycles: {value: 586, spread: 20%}
