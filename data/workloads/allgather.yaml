format: 1
workload: allgather
description: every rank gets all ranks' parts of the buffer
parameters:
  bytes: 256 MiB
  algorithm: {default: auto, kind: algorithm}
steps:
  - {collective: allgather, bytes: bytes, algorithm: algorithm}
