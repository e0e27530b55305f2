format: 1
workload: ping-pong
description: one way of a ping-pong, between two nodes if there are several
ranks: 2
parameters:
  bytes: 1 MiB
steps:
  - {message: one way, bytes: bytes, stride: "nodes > 1 ? ranks / nodes : 1", alone: true}
