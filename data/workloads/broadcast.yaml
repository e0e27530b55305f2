format: 1
workload: broadcast
description: every rank gets one rank's buffer
parameters:
  bytes: 256 MiB
  algorithm: {default: auto, kind: algorithm}
steps:
  - {collective: broadcast, bytes: bytes, algorithm: algorithm}
