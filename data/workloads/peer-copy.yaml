format: 1
workload: peer-copy
description: one copy between two GPUs of a node
parameters:
  bytes: 256 MiB
  from: 0
  to: {default: 1, min: 0}
steps:
  - {copy: peer copy, from: from, to: to, bytes: bytes}
