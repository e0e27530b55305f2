# Written by hetcast-fit-catalogue.
format: 1
memory:
  efficiency: {value: 0.778, spread: 6%}
  read_efficiency: {value: 0.88, spread: 6%}
power:
  vector_energy: {value: 8.79, spread: 20%}
  tensor_energy: {value: 1.08, spread: 20%}
gemm:
  vector:
    efficiency:
      f64: {value: 0.868, spread: 6%}
      f32: {value: 0.857, spread: 6%}
    tile_cost: {value: 0.197, spread: 20%}
    startup: {value: 9.5, spread: 20%}
  tensor:
    efficiency:
      f64: {value: 0.986, spread: 6%}
      f32: {value: 0.725, spread: 6%}
      tf32: {value: 0.877, spread: 6%}
      f16: {value: 0.828, spread: 6%}
    tile_cost: {value: 0.234, spread: 20%}
    startup: {value: 103, spread: 20%}
  batched_tile: {value: 65.5, spread: 20%}
  wave_rounding: {value: 0.349, spread: 20%}
  streaming: {value: 0.874, spread: 6%}
conv:
  implicit: {value: 0.749, spread: 6%}
  fused_winograd: {value: 0.575, spread: 6%}
  winograd: {value: 0.734, spread: 6%}
  transforms: {value: 0.972, spread: 20%}
fft:
  compute: {value: 0.462, spread: 20%}
  streaming: {value: 0.964, spread: 6%}
  strided: {value: 0.0894, spread: 20%}
  crowding: {value: 2.02, spread: 20%}
  mixed_radix: {value: 0.0967, spread: 20%}
spmv:
  streaming: {value: 0.803, spread: 6%}
  row_bytes: {value: 37.6, spread: 20%}
  gather_bytes: {value: 19.9, spread: 20%}
  long_row: {value: 119 ns, spread: 20%}
  wide_rows: {value: 58.4, spread: 20%}
softmax:
  streaming: {value: 0.867, spread: 6%}
  rows_per_sm: {value: 19.3, spread: 20%}
  row_cycles: {value: 1260, spread: 20%}
layernorm:
  streaming: {value: 0.964, spread: 6%}
  rows_per_sm: {value: 27.9, spread: 20%}
  row_cycles: {value: 609, spread: 20%}
