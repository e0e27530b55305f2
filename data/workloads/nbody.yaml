format: 1
workload: nbody
description: the gravity on each of n bodies from all the others, summed directly
sizes: global
gpus: 1
parameters:
  n: 65536
  precision: f64
let:
  local: ceil(n / ranks)
arrays:
  x: {shape: [n]}
  y: {shape: [n]}
  z: {shape: [n]}
  mass: {shape: [n]}
  force: {shape: [3, local]}
steps:
  - collective: allgather
    name: gather positions
    bytes: 3 * n * sizeof(precision)
  - kernel: forces
    loops: [{index: i, to: local, parallel: true}]
    reads: x[i], y[i], z[i]
    writes: force[0][i], force[1][i], force[2][i]
    inner:
      - loops: [{index: j, to: n}]
        reads: x[j], y[j], z[j], mass[j]
        # The distance d, then force += d * mass / (d^2 * sqrt(d^2)).
        operations: {add: 3, fma: 6, mul: 1, sqrt: 1, divide: 1}
        chain: {fma: 1}
        accumulators: 1
