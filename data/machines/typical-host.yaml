format: 1
machine: typical-host
description: a round-figure 64-core server, which hosts a GPU that is named as a machine
origin: assumed
nodes:
  - cpu:
      name: a typical server CPU
      core_classes:
        - {cores: 64, clock: 2.8 GHz, vector_units: [{bits: 256}]}
      memory:
        size: 512 GiB
        bandwidth: {load: 300 GB/s}
