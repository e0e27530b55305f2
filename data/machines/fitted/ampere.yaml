# Written by hetcast-fit-catalogue.
format: 1
memory:
  efficiency: {value: 0.882, spread: 6%}
  read_efficiency: {value: 0.917, spread: 6%}
power:
  vector_energy: {value: 15, spread: 20%}
  tensor_energy: {value: 1.17, spread: 20%}
gemm:
  vector:
    efficiency:
      f64: {value: 0.869, spread: 6%}
      f32: {value: 0.927, spread: 6%}
    tile_cost: {value: 0.198, spread: 20%}
    startup: {value: 8.6, spread: 20%}
  tensor:
    efficiency:
      f64: {value: 1.02, spread: 6%}
      f32: {value: 0.727, spread: 6%}
      tf32: {value: 0.844, spread: 6%}
      f16: {value: 0.835, spread: 6%}
    tile_cost: {value: 0.234, spread: 20%}
    startup: {value: 108, spread: 20%}
  batched_tile: {value: 65.8, spread: 20%}
  wave_rounding: {value: 0.348, spread: 20%}
  streaming: {value: 0.864, spread: 6%}
conv:
  implicit: {value: 0.753, spread: 6%}
  fused_winograd: {value: 0.571, spread: 6%}
  winograd: {value: 0.7, spread: 6%}
  transforms: {value: 0.958, spread: 20%}
fft:
  compute: {value: 0.454, spread: 20%}
  streaming: {value: 0.985, spread: 6%}
  strided: {value: 0.0795, spread: 20%}
  crowding: {value: 2.03, spread: 20%}
  mixed_radix: {value: 0.0963, spread: 20%}
spmv:
  streaming: {value: 0.819, spread: 6%}
  row_bytes: {value: 38.8, spread: 20%}
  gather_bytes: {value: 17.3, spread: 20%}
  long_row: {value: 10.6 ns, spread: 20%}
  wide_rows: {value: 71.7, spread: 20%}
softmax:
  streaming: {value: 0.986, spread: 6%}
  rows_per_sm: {value: 10.2, spread: 20%}
  row_cycles: {value: 999, spread: 20%}
layernorm:
  streaming: {value: 0.94, spread: 6%}
  rows_per_sm: {value: 33.2, spread: 20%}
  row_cycles: {value: 218, spread: 20%}
