format: 1
machine: pcie-2xk20m
description: a K20m on each socket
nodes:
  - cpu: {origin: assumed, sockets: 2, core_classes: [{cores: 16, clock: 2.5 GHz}], memory: {size: 512 GiB, bandwidth: {load: 80 GB/s}}}
    gpus: [{model: k20, count: 2}]
    peer_access: socket
    links:
      - {from: cpu0, to: cpu1, kind: socket, bandwidth: 25 GB/s, origin: assumed}
      - {from: cpu0, to: gpu0, generation: 2}
      - {from: cpu1, to: gpu1, generation: 2}
