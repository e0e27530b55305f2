# Written by hetcast-fit-catalogue.
format: 1
memory:
  efficiency: {value: 0.871, spread: 6%}
  read_efficiency: {value: 0.912, spread: 6%}
power:
  vector_energy: {value: 15, spread: 20%}
  tensor_energy: {value: 1.19, spread: 20%}
gemm:
  vector:
    efficiency:
      f64: {value: 0.869, spread: 6%}
      f32: {value: 0.938, spread: 6%}
    tile_cost: {value: 0.197, spread: 20%}
    startup: {value: 8.55, spread: 20%}
  tensor:
    efficiency:
      f64: {value: 1.02, spread: 6%}
      f32: {value: 0.728, spread: 6%}
      tf32: {value: 0.834, spread: 6%}
      f16: {value: 0.827, spread: 6%}
    tile_cost: {value: 0.237, spread: 20%}
    startup: {value: 111, spread: 20%}
  batched_tile: {value: 65.8, spread: 20%}
  wave_rounding: {value: 0.34, spread: 20%}
  streaming: {value: 0.855, spread: 6%}
conv:
  fused_winograd: {value: 0.574, spread: 6%}
  winograd: {value: 0.701, spread: 6%}
  transforms: {value: 0.974, spread: 20%}
fft:
  compute: {value: 0.454, spread: 20%}
  streaming: {value: 0.986, spread: 6%}
  strided: {value: 0.0795, spread: 20%}
  crowding: {value: 2.03, spread: 20%}
  mixed_radix: {value: 0.0967, spread: 20%}
spmv:
  streaming: {value: 0.818, spread: 6%}
  row_bytes: {value: 38.7, spread: 20%}
  gather_bytes: {value: 17.2, spread: 20%}
  long_row: {value: 10.6 ns, spread: 20%}
  wide_rows: {value: 71.9, spread: 20%}
softmax:
  streaming: {value: 0.947, spread: 6%}
  rows_per_sm: {value: 10.4, spread: 20%}
  row_cycles: {value: 1228, spread: 20%}
layernorm:
  streaming: {value: 0.949, spread: 6%}
  rows_per_sm: {value: 36, spread: 20%}
  row_cycles: {value: 548, spread: 20%}
