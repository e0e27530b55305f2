format: 1
workload: spmv-ga
description: a CSR product whose vectors are global arrays; each rank gets the part of x that its rows need
sizes: global
parameters:
  rows: 4e6
  row_length: 27
  band: {default: rows, description: the columns that one row scatters over}
  on_gpu: {default: 1.0, description: the share of the vectors that lies in the GPUs}
  blocking: true
  precision: f64
let:
  local: ceil(rows / ranks)
  needed: min(rows, local + band)
global_arrays:
  x: {elements: rows, on_gpu: on_gpu}
  y: {elements: rows, on_gpu: on_gpu}
arrays:
  values: {shape: local * row_length}
  columns: {shape: local * row_length, type: i32}
  fetched: {shape: needed, temporary: true}
  product: {shape: local, temporary: true}
steps:
  - {get: x, elements: needed, blocking: blocking}
  - kernel: multiply
    call: spmv
    with: {rows: local, cols: needed, nnz: local * row_length, row_max: row_length, row_stddev: 0, band: "min(band, needed)"}
    reads: values, columns, fetched
    writes: product
  - {accumulate: y, elements: local}
  - {collective: barrier}
