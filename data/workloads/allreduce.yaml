format: 1
workload: allreduce
description: every rank gets the sum of all ranks' buffers
parameters:
  bytes: 256 MiB
  algorithm: {default: auto, kind: algorithm}
steps:
  - {collective: allreduce, bytes: bytes, algorithm: algorithm}
