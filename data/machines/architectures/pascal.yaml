format: 1
memory: {efficiency: {value: 0.86, spread: 7%}}
l2: {bytes_per_cycle: 20 B}
launch: 2.5 us
gemm_efficiency: {value: 0.8, spread: 12%}
