format: 1
workload: device-to-host
description: copies to the host's memory, one from each GPU in use at once
parameters:
  bytes: 256 MiB
  pinned: true
steps:
  - {copy: download, from: gpu, to: host, bytes: bytes, pinned: pinned}
