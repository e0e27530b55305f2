format: 1
workload: npb-ep
description: the NAS EP benchmark, which makes Gaussian pairs from a 46-bit generator
sizes: global
parameters:
  class: {default: A, choices: [S, W, A, B, C, D, E]}
let:
  power: "class == 0 ? 24 : class == 1 ? 25 : class == 2 ? 28 : class == 3 ? 30 : class == 4 ? 32 : class == 5 ? 36 : 40"
  pairs: ceil(2^power / ranks)
  batch: 64
arrays:
  sums: {shape: [12]}
steps:
  - kernel: pairs
    loops: [{index: i, to: ceil(pairs / batch), parallel: true}]
    inner:
      # Two steps of the generator, whose multiplies wait for each other, and the test of the circle.
      - loops: [{index: j, to: batch}]
        operations: {integer: 6, add: 3, mul: 3, fma: 3}
        chain: {mul: 2}
  - kernel: pairs
    # A quarter of pi of the pairs lie in the circle.
    loops: [{index: i, to: ceil(0.7854 * pairs), parallel: true}]
    updates: sums[0]
    operations: {log: 1, divide: 1, sqrt: 1, mul: 3, add: 6, integer: 3}
    # A core's window holds only about two pairs' logarithm, division and root.
    chain: {log: 1, divide: 1, sqrt: 1, mul: 2}
    accumulators: 2
  - {collective: allreduce, name: sum, bytes: 96}
