format: 1
machine: pcie-v100
description: one V100 on PCIe 3
nodes:
  - cpu: {origin: assumed, sockets: 1, core_classes: [{cores: 20, clock: 2.5 GHz}], memory: {size: 512 GiB, bandwidth: {load: 100 GB/s}}}
    gpus: [v100-pcie]
    links:
      - {from: cpu0, to: gpu0, generation: 3}
