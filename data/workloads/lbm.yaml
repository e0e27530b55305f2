format: 1
workload: lbm
description: one D3Q19 lattice Boltzmann step, in place, with an array for each direction
sizes: global
parameters:
  cells: 4194304
  precision: f64
let:
  local: ceil(cells / ranks)
  side: ceil(local^(1/3))
  plane: side * side
  # Five of the 19 directions cross each face.
  face: 5 * plane * sizeof(precision)
arrays:
  f: {shape: [19, local + 2 * (plane + side)]}
steps:
  - halo: halo exchange
    grid: ["grid(ranks, 3, 0)", "grid(ranks, 3, 1)", "grid(ranks, 3, 2)"]
    faces: [face, face, face]
    periodic: true
  - kernel: stream and collide
    loops: [{index: c, from: plane + side, to: plane + side + local, parallel: true}]
    updates:
      - f[0][c]
      - f[1][c - side - plane]
      - f[2][c - 1 - plane]
      - f[3][c - plane]
      - f[4][c + 1 - plane]
      - f[5][c + side - plane]
      - f[6][c - 1 - side]
      - f[7][c - side]
      - f[8][c + 1 - side]
      - f[9][c - 1]
      - f[10][c + 1]
      - f[11][c - 1 + side]
      - f[12][c + side]
      - f[13][c + 1 + side]
      - f[14][c - side + plane]
      - f[15][c - 1 + plane]
      - f[16][c + plane]
      - f[17][c + 1 + plane]
      - f[18][c + side + plane]
    # The moments, the 19 equilibria and the relaxation.
    operations: {add: 60, mul: 25, fma: 70, divide: 1}
