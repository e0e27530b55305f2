format: 1
workload: put
description: a one-sided put and its flush, between two nodes if there are several
ranks: 2
parameters:
  bytes: 1 MiB
steps:
  - {put: put, bytes: bytes, stride: "nodes > 1 ? ranks / nodes : 1", alone: true}
