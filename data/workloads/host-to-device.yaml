format: 1
workload: host-to-device
description: copies from the host's memory, one to each GPU in use at once
parameters:
  bytes: 256 MiB
  pinned: true
steps:
  - {copy: upload, from: host, to: gpu, bytes: bytes, pinned: pinned}
