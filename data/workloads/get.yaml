format: 1
workload: get
description: a one-sided get and its flush, between two nodes if there are several
ranks: 2
parameters:
  bytes: 1 MiB
steps:
  - {get: get, bytes: bytes, stride: "nodes > 1 ? ranks / nodes : 1", alone: true}
