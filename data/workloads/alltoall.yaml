format: 1
workload: alltoall
description: each rank sends a different part of its buffer to every other
parameters:
  bytes: 256 MiB
  algorithm: {default: auto, kind: algorithm}
steps:
  - {collective: alltoall, bytes: bytes, algorithm: algorithm}
