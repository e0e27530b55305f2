format: 1
workload: accumulate
description: a one-sided accumulate and its flush, between two nodes if there are several
ranks: 2
parameters:
  bytes: 1 MiB
steps:
  - {accumulate: accumulate, bytes: bytes, stride: "nodes > 1 ? ranks / nodes : 1", alone: true}
