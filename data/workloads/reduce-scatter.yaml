format: 1
workload: reduce-scatter
description: each rank gets its part of the sum of all ranks' buffers
parameters:
  bytes: 256 MiB
  algorithm: {default: auto, kind: algorithm}
steps:
  - {collective: reduce-scatter, bytes: bytes, algorithm: algorithm}
