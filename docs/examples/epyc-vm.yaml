format: 1
machine: epyc-vm
description: a 2-core virtual machine on a shared AMD EPYC (Zen 5) host
written_by: hetcast calibrate
nodes:
  - calibration:
      host: vm
      date: 2027-01-05 18:38 UTC
      conditions: 13 rounds; 0.1% of samples disturbed; drift 4.3%; arrays 384 MiB per NUMA domain; governor unknown; huge pages always [madvise] never
    cpu:
      name: AMD EPYC
      sockets: 1
      compiled_vector_bits: {value: 512, origin: assumed, spread: 25.0%}
      core_classes:
        - cores: 2
          threads_per_core: 1
          clock: {value: 3.1874 GHz, origin: measured, spread: 11.7%, samples: 13}
          add_overlap: {value: 0.95534, origin: measured, spread: 5.7%, samples: 13}
          branch_miss: {value: 7.3651 ns, origin: measured, spread: 8.2%, samples: 13}
          integer_loads: {value: 12.14 GHz, origin: measured, spread: 5.3%, samples: 13}
          vector_units:
            - bits: 64
              scaling: {points: {1: 1, 2: 1.9414}, origin: measured, spread: 10.2%, samples: 50}
              loads: {value: 6.2796 GHz, origin: measured, spread: 10.5%, samples: 13}
              stores: {value: 6.2007 GHz, origin: measured, spread: 9.7%, samples: 13}
              unaligned_loads: {value: 6.3497 GHz, origin: measured, spread: 7.7%, samples: 13}
              unaligned_stores: {value: 6.3953 GHz, origin: measured, spread: 6.7%, samples: 13}
              f64:
                add:
                  throughput: {value: 6.1964 GHz, origin: measured, spread: 4.9%, samples: 13}
                  latency: {value: 610.2 ps, origin: measured, spread: 4.3%, samples: 13}
                mul:
                  throughput: {value: 6.4522 GHz, origin: measured, spread: 9.3%, samples: 13}
                  latency: {value: 916.11 ps, origin: measured, spread: 5.2%, samples: 13}
                fma:
                  throughput: {value: 6.4392 GHz, origin: measured, spread: 9.2%, samples: 50}
                  latency: {value: 1.2482 ns, origin: measured, spread: 9.6%, samples: 13}
                divide:
                  throughput: {value: 821.78 MHz, origin: measured, spread: 8.9%, samples: 13}
                  latency: {value: 4.0566 ns, origin: measured, spread: 9.9%, samples: 13}
                sqrt:
                  throughput: {value: 423.59 MHz, origin: measured, spread: 8.4%, samples: 13}
                  latency: {value: 6.5433 ns, origin: measured, spread: 5.6%, samples: 13}
                exp:
                  throughput: {value: 256.85 MHz, origin: measured, spread: 9.1%, samples: 13}
                  latency: {value: 11.149 ns, origin: measured, spread: 8.5%, samples: 13}
                log:
                  throughput: {value: 305.34 MHz, origin: measured, spread: 17.1%, samples: 13}
                  latency: {value: 12.973 ns, origin: measured, spread: 7.5%, samples: 13}
                sin:
                  throughput: {value: 102.03 MHz, origin: measured, spread: 7.6%, samples: 13}
                  latency: {value: 14.84 ns, origin: measured, spread: 7.9%, samples: 13}
                integer:
                  throughput: {value: 15.478 GHz, origin: measured, spread: 10.5%, samples: 13}
                  latency: {value: 313.73 ps, origin: measured, spread: 11.7%, samples: 13}
              f32:
                add:
                  throughput: {value: 6.5207 GHz, origin: measured, spread: 4.3%, samples: 13}
                  latency: {value: 616.76 ps, origin: measured, spread: 4.3%, samples: 13}
                mul:
                  throughput: {value: 6.4244 GHz, origin: measured, spread: 4.6%, samples: 13}
                  latency: {value: 941.86 ps, origin: measured, spread: 10.0%, samples: 13}
                fma:
                  throughput: {value: 6.4448 GHz, origin: measured, spread: 8.9%, samples: 50}
                  latency: {value: 1.2485 ns, origin: measured, spread: 10.3%, samples: 13}
                divide:
                  throughput: {value: 1.2989 GHz, origin: measured, spread: 4.3%, samples: 13}
                  latency: {value: 3.1152 ns, origin: measured, spread: 7.4%, samples: 13}
                sqrt:
                  throughput: {value: 714.9 MHz, origin: measured, spread: 9.2%, samples: 13}
                  latency: {value: 4.6669 ns, origin: measured, spread: 8.1%, samples: 13}
                exp:
                  throughput: {value: 408.3 MHz, origin: measured, spread: 6.7%, samples: 13}
                  latency: {value: 9.3943 ns, origin: measured, spread: 4.3%, samples: 13}
                log:
                  throughput: {value: 373.9 MHz, origin: measured, spread: 9.4%, samples: 13}
                  latency: {value: 11.367 ns, origin: measured, spread: 4.5%, samples: 13}
                sin:
                  throughput: {value: 323.72 MHz, origin: measured, spread: 10.3%, samples: 13}
                  latency: {value: 13.839 ns, origin: measured, spread: 8.5%, samples: 13}
                integer:
                  throughput: {value: 14.691 GHz, origin: measured, spread: 4.8%, samples: 13}
                  latency: {value: 306.59 ps, origin: measured, spread: 4.3%, samples: 13}
            - bits: 128
              scaling: {points: {1: 1, 2: 1.9159}, origin: measured, spread: 13.5%, samples: 50}
              loads: {value: 5.8387 GHz, origin: measured, spread: 11.5%, samples: 13}
              stores: {value: 5.9625 GHz, origin: measured, spread: 9.8%, samples: 13}
              unaligned_loads: {value: 4.9165 GHz, origin: measured, spread: 4.8%, samples: 13}
              unaligned_stores: {value: 4.2371 GHz, origin: measured, spread: 7.4%, samples: 13}
              f64:
                add:
                  throughput: {value: 6.4314 GHz, origin: measured, spread: 7.8%, samples: 13}
                  latency: {value: 621.98 ps, origin: measured, spread: 5.3%, samples: 13}
                mul:
                  throughput: {value: 6.4163 GHz, origin: measured, spread: 8.9%, samples: 13}
                  latency: {value: 929.05 ps, origin: measured, spread: 4.3%, samples: 13}
                fma:
                  throughput: {value: 6.5364 GHz, origin: measured, spread: 8.4%, samples: 50}
                  latency: {value: 1.2144 ns, origin: measured, spread: 5.7%, samples: 13}
                divide:
                  throughput: {value: 817.82 MHz, origin: measured, spread: 11.3%, samples: 13}
                  latency: {value: 4.0273 ns, origin: measured, spread: 6.7%, samples: 13}
                sqrt:
                  throughput: {value: 426.54 MHz, origin: measured, spread: 5.7%, samples: 13}
                  latency: {value: 6.537 ns, origin: measured, spread: 7.1%, samples: 13}
                exp:
                  throughput: {value: 214.23 MHz, origin: measured, spread: 7.9%, samples: 13}
                  latency: {value: 17.736 ns, origin: measured, spread: 6.5%, samples: 13}
                log:
                  throughput: {value: 228.48 MHz, origin: measured, spread: 10.5%, samples: 13}
                  latency: {value: 21.374 ns, origin: measured, spread: 4.3%, samples: 13}
                sin:
                  throughput: {value: 220.37 MHz, origin: measured, spread: 4.3%, samples: 13}
                  latency: {value: 18.328 ns, origin: measured, spread: 6.0%, samples: 13}
                integer:
                  throughput: {value: 12.422 GHz, origin: measured, spread: 6.4%, samples: 13}
                  latency: {value: 635.65 ps, origin: measured, spread: 8.0%, samples: 13}
              f32:
                add:
                  throughput: {value: 6.2481 GHz, origin: measured, spread: 5.5%, samples: 13}
                  latency: {value: 629.29 ps, origin: measured, spread: 8.6%, samples: 13}
                mul:
                  throughput: {value: 6.4751 GHz, origin: measured, spread: 11.8%, samples: 13}
                  latency: {value: 942.93 ps, origin: measured, spread: 11.0%, samples: 13}
                fma:
                  throughput: {value: 6.528 GHz, origin: measured, spread: 5.6%, samples: 50}
                  latency: {value: 1.25 ns, origin: measured, spread: 6.4%, samples: 13}
                divide:
                  throughput: {value: 1.2707 GHz, origin: measured, spread: 11.8%, samples: 13}
                  latency: {value: 3.1025 ns, origin: measured, spread: 5.3%, samples: 13}
                sqrt:
                  throughput: {value: 690.01 MHz, origin: measured, spread: 7.4%, samples: 13}
                  latency: {value: 4.6394 ns, origin: measured, spread: 6.1%, samples: 13}
                exp:
                  throughput: {value: 240.8 MHz, origin: measured, spread: 8.2%, samples: 13}
                  latency: {value: 18.549 ns, origin: measured, spread: 6.9%, samples: 13}
                log:
                  throughput: {value: 276.15 MHz, origin: measured, spread: 9.7%, samples: 13}
                  latency: {value: 18.162 ns, origin: measured, spread: 4.3%, samples: 13}
                sin:
                  throughput: {value: 291.98 MHz, origin: measured, spread: 6.6%, samples: 13}
                  latency: {value: 18.421 ns, origin: measured, spread: 5.6%, samples: 13}
                integer:
                  throughput: {value: 13.027 GHz, origin: measured, spread: 8.5%, samples: 13}
                  latency: {value: 621.67 ps, origin: measured, spread: 8.8%, samples: 13}
            - bits: 256
              scaling: {points: {1: 1, 2: 1.9561}, origin: measured, spread: 12.3%, samples: 50}
              loads: {value: 5.6877 GHz, origin: measured, spread: 5.1%, samples: 13}
              stores: {value: 6.1692 GHz, origin: measured, spread: 9.7%, samples: 13}
              unaligned_loads: {value: 4.197 GHz, origin: measured, spread: 9.0%, samples: 13}
              unaligned_stores: {value: 3.5046 GHz, origin: measured, spread: 9.2%, samples: 13}
              f64:
                add:
                  throughput: {value: 6.4068 GHz, origin: measured, spread: 7.5%, samples: 13}
                  latency: {value: 630.06 ps, origin: measured, spread: 4.3%, samples: 13}
                mul:
                  throughput: {value: 6.4183 GHz, origin: measured, spread: 7.3%, samples: 13}
                  latency: {value: 948.94 ps, origin: measured, spread: 8.8%, samples: 13}
                fma:
                  throughput: {value: 6.4609 GHz, origin: measured, spread: 11.2%, samples: 50}
                  latency: {value: 1.2368 ns, origin: measured, spread: 12.0%, samples: 13}
                divide:
                  throughput: {value: 808.88 MHz, origin: measured, spread: 8.8%, samples: 13}
                  latency: {value: 4.035 ns, origin: measured, spread: 9.6%, samples: 13}
                sqrt:
                  throughput: {value: 426.3 MHz, origin: measured, spread: 10.6%, samples: 13}
                  latency: {value: 6.4523 ns, origin: measured, spread: 7.5%, samples: 13}
                exp:
                  throughput: {value: 190.49 MHz, origin: measured, spread: 9.5%, samples: 13}
                  latency: {value: 19.046 ns, origin: measured, spread: 4.3%, samples: 13}
                log:
                  throughput: {value: 224.85 MHz, origin: measured, spread: 9.4%, samples: 13}
                  latency: {value: 21.587 ns, origin: measured, spread: 7.1%, samples: 13}
                sin:
                  throughput: {value: 193.79 MHz, origin: measured, spread: 6.0%, samples: 13}
                  latency: {value: 20.426 ns, origin: measured, spread: 7.6%, samples: 13}
                integer:
                  throughput: {value: 12.585 GHz, origin: measured, spread: 6.6%, samples: 13}
                  latency: {value: 638.37 ps, origin: measured, spread: 6.6%, samples: 13}
              f32:
                add:
                  throughput: {value: 6.4197 GHz, origin: measured, spread: 7.1%, samples: 13}
                  latency: {value: 613.98 ps, origin: measured, spread: 6.2%, samples: 13}
                mul:
                  throughput: {value: 6.32 GHz, origin: measured, spread: 5.9%, samples: 13}
                  latency: {value: 916.9 ps, origin: measured, spread: 4.3%, samples: 13}
                fma:
                  throughput: {value: 6.3677 GHz, origin: measured, spread: 11.2%, samples: 50}
                  latency: {value: 1.2194 ns, origin: measured, spread: 7.2%, samples: 13}
                divide:
                  throughput: {value: 1.2855 GHz, origin: measured, spread: 8.9%, samples: 13}
                  latency: {value: 3.0659 ns, origin: measured, spread: 10.0%, samples: 13}
                sqrt:
                  throughput: {value: 703.87 MHz, origin: measured, spread: 9.7%, samples: 13}
                  latency: {value: 4.665 ns, origin: measured, spread: 6.7%, samples: 13}
                exp:
                  throughput: {value: 236.22 MHz, origin: measured, spread: 5.1%, samples: 13}
                  latency: {value: 17.66 ns, origin: measured, spread: 6.4%, samples: 13}
                log:
                  throughput: {value: 274.16 MHz, origin: measured, spread: 11.9%, samples: 13}
                  latency: {value: 18.148 ns, origin: measured, spread: 8.8%, samples: 13}
                sin:
                  throughput: {value: 298.45 MHz, origin: measured, spread: 12.2%, samples: 13}
                  latency: {value: 17.994 ns, origin: measured, spread: 4.9%, samples: 13}
                integer:
                  throughput: {value: 12.375 GHz, origin: measured, spread: 4.7%, samples: 13}
                  latency: {value: 613.38 ps, origin: measured, spread: 10.4%, samples: 13}
            - bits: 512
              scaling: {points: {1: 1, 2: 1.9109}, origin: measured, spread: 9.5%, samples: 50}
              loads: {value: 6.3852 GHz, origin: measured, spread: 16.4%, samples: 13}
              stores: {value: 3.2093 GHz, origin: measured, spread: 12.6%, samples: 13}
              unaligned_loads: {value: 3.151 GHz, origin: measured, spread: 7.7%, samples: 13}
              unaligned_stores: {value: 2.2939 GHz, origin: measured, spread: 7.9%, samples: 13}
              f64:
                add:
                  throughput: {value: 6.5544 GHz, origin: measured, spread: 8.6%, samples: 13}
                  latency: {value: 610.56 ps, origin: measured, spread: 5.7%, samples: 13}
                mul:
                  throughput: {value: 6.3833 GHz, origin: measured, spread: 9.8%, samples: 13}
                  latency: {value: 958.33 ps, origin: measured, spread: 9.4%, samples: 13}
                fma:
                  throughput: {value: 6.4351 GHz, origin: measured, spread: 9.0%, samples: 50}
                  latency: {value: 1.2424 ns, origin: measured, spread: 4.3%, samples: 13}
                divide:
                  throughput: {value: 802.23 MHz, origin: measured, spread: 6.8%, samples: 13}
                  latency: {value: 4.0685 ns, origin: measured, spread: 8.6%, samples: 13}
                sqrt:
                  throughput: {value: 431.25 MHz, origin: measured, spread: 6.4%, samples: 13}
                  latency: {value: 6.4146 ns, origin: measured, spread: 8.0%, samples: 13}
                exp:
                  throughput: {value: 184.39 MHz, origin: measured, spread: 12.0%, samples: 13}
                  latency: {value: 19.433 ns, origin: measured, spread: 4.3%, samples: 13}
                log:
                  throughput: {value: 218.91 MHz, origin: measured, spread: 7.0%, samples: 13}
                  latency: {value: 22.552 ns, origin: measured, spread: 5.9%, samples: 13}
                sin:
                  throughput: {value: 187.91 MHz, origin: measured, spread: 4.3%, samples: 13}
                  latency: {value: 20.247 ns, origin: measured, spread: 9.2%, samples: 13}
                integer:
                  throughput: {value: 12.671 GHz, origin: measured, spread: 6.0%, samples: 13}
                  latency: {value: 607.3 ps, origin: measured, spread: 5.8%, samples: 13}
              f32:
                add:
                  throughput: {value: 6.4307 GHz, origin: measured, spread: 7.8%, samples: 13}
                  latency: {value: 623.17 ps, origin: measured, spread: 5.0%, samples: 13}
                mul:
                  throughput: {value: 6.4398 GHz, origin: measured, spread: 7.8%, samples: 13}
                  latency: {value: 960.41 ps, origin: measured, spread: 6.2%, samples: 13}
                fma:
                  throughput: {value: 6.5281 GHz, origin: measured, spread: 9.9%, samples: 50}
                  latency: {value: 1.2415 ns, origin: measured, spread: 6.4%, samples: 13}
                divide:
                  throughput: {value: 1.308 GHz, origin: measured, spread: 8.1%, samples: 13}
                  latency: {value: 3.138 ns, origin: measured, spread: 6.8%, samples: 13}
                sqrt:
                  throughput: {value: 714.84 MHz, origin: measured, spread: 12.3%, samples: 13}
                  latency: {value: 4.6286 ns, origin: measured, spread: 5.6%, samples: 13}
                exp:
                  throughput: {value: 234.92 MHz, origin: measured, spread: 8.5%, samples: 13}
                  latency: {value: 17.74 ns, origin: measured, spread: 5.4%, samples: 13}
                log:
                  throughput: {value: 268.64 MHz, origin: measured, spread: 8.8%, samples: 13}
                  latency: {value: 18.978 ns, origin: measured, spread: 10.1%, samples: 13}
                sin:
                  throughput: {value: 289.73 MHz, origin: measured, spread: 6.4%, samples: 13}
                  latency: {value: 17.632 ns, origin: measured, spread: 9.2%, samples: 13}
                integer:
                  throughput: {value: 13.098 GHz, origin: measured, spread: 12.0%, samples: 13}
                  latency: {value: 609.34 ps, origin: measured, spread: 5.7%, samples: 13}
          l1:
            size: {value: 48 KiB, origin: datasheet, spread: 0.0%}
            shared_by: 1
            misses: {points: {0.5: 0, 0.625: 0.043, 0.79167: 0.044, 0.875: 0.044, 1: 0.047, 1.0833: 0.985, 1.25: 0.985, 1.5833: 0.985, 2: 0.985, 2.5417: 0.997, 3: 1}, origin: measured, spread: 11.4%, samples: 13}
            bandwidth:
              load: {points: {1: 411.63 GB/s, 2: 769.39 GB/s}, origin: measured, spread: 22.3%, samples: 50}
              triad: {points: {1: 515.89 GB/s, 2: 873.32 GB/s}, origin: measured, spread: 21.4%, samples: 50}
              copy: {points: {1: 404.85 GB/s, 2: 719.32 GB/s}, origin: measured, spread: 24.1%, samples: 50}
              store: {points: {1: 207.54 GB/s, 2: 395.68 GB/s}, origin: measured, spread: 20.8%, samples: 13}
              update: {points: {1: 275.83 GB/s, 2: 524.49 GB/s}, origin: measured, spread: 7.8%, samples: 13}
            speed: {points: {0.5: 1}, origin: measured, spread: 11.4%, samples: 13}
          l2:
            size: {value: 1 MiB, origin: datasheet, spread: 0.0%}
            shared_by: 1
            misses: {points: {0.5: 0, 0.60938: 0, 0.76953: 0.01, 0.89844: 0.01, 0.97266: 0.431, 1.0996: 0.742, 1.2266: 0.849, 1.5488: 0.893, 1.9531: 0.979, 2.4648: 1, 3: 1}, origin: measured, spread: 11.4%, samples: 13}
            bandwidth:
              load: {points: {1: 188.57 GB/s, 2: 351.96 GB/s}, origin: measured, spread: 15.3%, samples: 50}
              triad: {points: {1: 178.71 GB/s, 2: 322.38 GB/s}, origin: measured, spread: 11.8%, samples: 50}
              copy: {points: {1: 182.21 GB/s, 2: 337.24 GB/s}, origin: measured, spread: 14.1%, samples: 50}
              store: {points: {1: 187.04 GB/s, 2: 319.41 GB/s}, origin: measured, spread: 18.7%, samples: 13}
              update: {points: {1: 270.44 GB/s, 2: 433.46 GB/s}, origin: noisy, spread: 23.4%, samples: 13}
            speed: {points: {0.14062: 0.782, 0.225: 0.769, 0.36: 0.82, 0.5: 1}, origin: measured, spread: 11.4%, samples: 13}
          l3:
            size: {value: 32 MiB, origin: datasheet, spread: 0.0%}
            shared_by: 2
            misses: {points: {0.15625: 0, 0.19537: 0.008, 0.24652: 0.008, 0.3111: 0.012, 0.39258: 0.023, 0.49542: 0.056, 0.62512: 0.073, 0.78882: 0.231, 0.89996: 0.231, 0.99536: 0.258, 1.1: 0.521, 1.256: 0.763, 1.585: 0.846, 2: 0.895, 3: 0.926, 11.76: 1}, origin: measured, spread: 11.4%, samples: 13}
            bandwidth:
              load: {points: {1: 87.582 GB/s, 2: 166 GB/s}, origin: measured, spread: 16.0%, samples: 50}
              triad: {points: {1: 93.385 GB/s, 2: 155.57 GB/s}, origin: measured, spread: 14.9%, samples: 50}
              copy: {points: {1: 90.456 GB/s, 2: 159.45 GB/s}, origin: measured, spread: 18.2%, samples: 50}
              store: {points: {1: 89.407 GB/s, 2: 162.29 GB/s}, origin: measured, spread: 14.7%, samples: 13}
              update: {points: {1: 189.36 GB/s, 2: 321.46 GB/s}, origin: measured, spread: 17.5%, samples: 13}
            speed: {points: {0.09375: 1.055, 0.15625: 1, 0.20312: 1.035, 0.26406: 1}, origin: measured, spread: 11.4%, samples: 13}
      memory:
        size: {value: 23.538 GiB, origin: datasheet, spread: 0.0%}
        line: {value: 64 B, origin: datasheet, spread: 0.0%}
        page: {value: 4 KiB, origin: datasheet, spread: 0.0%}
        bandwidth:
          load: {points: {1: 29.379 GB/s, 2: 33.293 GB/s}, origin: measured, spread: 6.1%, samples: 13}
          triad: {points: {1: 26.953 GB/s, 2: 30.589 GB/s}, origin: measured, spread: 4.3%, samples: 13}
          copy: {points: {1: 26.895 GB/s, 2: 30.036 GB/s}, origin: measured, spread: 7.6%, samples: 13}
          store: {points: {1: 21.991 GB/s, 2: 24.357 GB/s}, origin: measured, spread: 7.2%, samples: 13}
          update: {points: {1: 44.301 GB/s, 2: 52.986 GB/s}, origin: measured, spread: 6.6%, samples: 13}
          nontemporal: {points: {1: 34.275 GB/s, 2: 38.929 GB/s}, origin: measured, spread: 5.4%, samples: 13}
        streams: {points: {1: 1, 2: 1.0951, 4: 1.0777, 8: 1.0906, 16: 1.0277, 32: 0.92458}, origin: measured, spread: 9.9%, samples: 13}
        numa:
          - from: 0
            to: 0
            load_bandwidth: {value: 33.82 GB/s, origin: measured, spread: 9.0%, samples: 13}
            latency: {value: 254.75 ns, origin: measured, spread: 9.1%, samples: 13}
      access:
        latency: {points: {16 KiB: 1.2653 ns, 28.621 KiB: 1.2525 ns, 51.197 KiB: 3.8937 ns, 91.582 KiB: 4.2922 ns, 163.82 KiB: 4.4009 ns, 293.05 KiB: 4.4373 ns, 524.2 KiB: 5.0717 ns, 937.7 KiB: 6.1552 ns, 1.6381 MiB: 17.901 ns, 2.9302 MiB: 18.987 ns, 5.2415 MiB: 18.294 ns, 9.376 MiB: 19.549 ns, 16.772 MiB: 27.073 ns, 30.002 MiB: 84.164 ns, 53.667 MiB: 155.51 ns, 96 MiB: 254.75 ns}, origin: measured, spread: 9.1%, samples: 13}
        huge_page_latency: {points: {16 KiB: 1.2645 ns, 91.582 KiB: 4.3526 ns, 524.2 KiB: 5.004 ns, 2.9302 MiB: 17.897 ns, 16.772 MiB: 40.693 ns, 96 MiB: 234.93 ns}, origin: measured, spread: 13.5%, samples: 12}
        gather: {points: {16 KiB: 440.67 ps, 28.621 KiB: 461.42 ps, 51.197 KiB: 452.17 ps, 91.582 KiB: 435.21 ps, 163.82 KiB: 458.26 ps, 293.05 KiB: 466.82 ps, 524.2 KiB: 520 ps, 937.7 KiB: 616.24 ps, 1.6381 MiB: 690.92 ps, 2.9302 MiB: 740.7 ps, 5.2415 MiB: 804.01 ps, 9.376 MiB: 994.2 ps, 16.772 MiB: 4.7981 ns, 30.002 MiB: 7.2989 ns, 53.667 MiB: 8.4801 ns, 96 MiB: 8.4107 ns}, origin: measured, spread: 14.4%, samples: 13}
        strided: {points: {16 KiB: 310.7 ps, 28.5 KiB: 313.77 ps, 51 KiB: 486.11 ps, 91.5 KiB: 555.06 ps, 163.75 KiB: 796.02 ps, 293 KiB: 1.8259 ns, 524 KiB: 2.4374 ns, 937.5 KiB: 3.076 ns, 1.6379 MiB: 3.1809 ns, 2.9299 MiB: 3.4217 ns, 5.2415 MiB: 3.7792 ns, 5.9075 MiB: 3.6355 ns, 11.815 MiB: 3.5009 ns, 53.167 MiB: 3.5353 ns}, origin: measured, spread: 9.4%, samples: 13}
        load_bandwidth: {points: {12 KiB: 398.63 GB/s, 14 KiB: 412.31 GB/s, 18 KiB: 392.02 GB/s, 24 KiB: 388.65 GB/s, 30 KiB: 382.03 GB/s, 38 KiB: 381.7 GB/s, 42 KiB: 381.91 GB/s, 48 KiB: 379.56 GB/s, 52 KiB: 147.57 GB/s, 60 KiB: 145.87 GB/s, 76 KiB: 148.82 GB/s, 96 KiB: 150.25 GB/s, 122 KiB: 148.04 GB/s, 154 KiB: 147.2 GB/s, 194 KiB: 144.49 GB/s, 246 KiB: 144.55 GB/s, 310 KiB: 153.18 GB/s, 392 KiB: 155.16 GB/s, 494 KiB: 165.57 GB/s, 624 KiB: 193.83 GB/s, 788 KiB: 184.79 GB/s, 920 KiB: 203.4 GB/s, 996 KiB: 130.19 GB/s, 1.0996 MiB: 106.41 GB/s, 1.2266 MiB: 100.15 GB/s, 1.5488 MiB: 97.776 GB/s, 1.9531 MiB: 93.445 GB/s, 2.4648 MiB: 92.305 GB/s, 3.1113 MiB: 88.849 GB/s, 3.9258 MiB: 94.137 GB/s, 4.9551 MiB: 92.218 GB/s, 6.252 MiB: 84.778 GB/s, 7.8887 MiB: 91.915 GB/s, 9.9551 MiB: 86.251 GB/s, 12.562 MiB: 83.663 GB/s, 15.854 MiB: 78.615 GB/s, 20.004 MiB: 76.314 GB/s, 25.242 MiB: 58.321 GB/s, 28.799 MiB: 60.969 GB/s, 31.852 MiB: 57.42 GB/s, 35.199 MiB: 42.51 GB/s, 40.193 MiB: 34.323 GB/s, 50.719 MiB: 32.183 GB/s, 64 MiB: 31.049 GB/s, 96 MiB: 30.374 GB/s}, origin: measured, spread: 11.4%, samples: 13}
        atomic: {value: 6.2559 ns, origin: measured, spread: 21.0%, samples: 50}
        contended_atomic: {points: {1: 6.2559 ns, 2: 17.588 ns}, origin: measured, spread: 21.0%, samples: 50}
      compute_overlap: {value: 0.44654, origin: noisy, spread: 25.5%, samples: 13}
      load_overlap: {value: 0, origin: measured, spread: 4.3%, samples: 13}
      cache_overlap: {value: 0, origin: measured, spread: 7.2%, samples: 13}
      fork: {points: {1: 382.35 ns, 2: 657.5 ns}, origin: measured, spread: 12.8%, samples: 50}
      barrier: {points: {1: 243.88 ns, 2: 287.87 ns}, origin: measured, spread: 12.0%, samples: 50}
      reduction: {points: {1: 401.35 ns, 2: 676.24 ns}, origin: measured, spread: 13.0%, samples: 50}
      blas:
        library: OpenBLAS 0.3.21 with Haswell kernels
        f64:
          call: {points: {1: 833.36 ps, 2: 26.267 ns}, origin: fitted, spread: 16.0%, samples: 6}
          rate: {points: {1: 45.234 GFlop/s, 2: 94.131 GFlop/s}, origin: fitted, spread: 16.0%, samples: 6}
          packing: {points: {1: 34.219 GB/s, 2: 17.193 GB/s}, origin: fitted, spread: 16.0%, samples: 6}
          output: {points: {1: 133.04 GB/s, 2: 58.558 GB/s}, origin: fitted, spread: 16.0%, samples: 6}
        f32:
          call: {points: {1: 46.438 ns, 2: 13.96 ns}, origin: fitted, spread: 18.9%, samples: 6}
          rate: {points: {1: 93.012 GFlop/s, 2: 220.23 GFlop/s}, origin: fitted, spread: 18.9%, samples: 6}
          packing: {points: {1: 64.997 GB/s, 2: 13.451 GB/s}, origin: fitted, spread: 18.9%, samples: 6}
          output: {points: {1: 111.6 GB/s, 2: 46.808 GB/s}, origin: fitted, spread: 18.9%, samples: 6}
complete: true
