format: 1
machine: vm
written_by: hetcast calibrate
nodes:
  - calibration:
      host: vm
      date: 2027-01-06 04:52 UTC
    cpu:
      name: a typical server CPU
      sockets: 1
      compiled_vector_bits: {value: 256, origin: assumed, spread: 25.0%}
      core_classes:
        - cores: 64
          threads_per_core: 1
          clock: {value: 2.8 GHz, origin: assumed, spread: 25.0%}
          add_overlap: {value: 0, origin: assumed, spread: 25.0%}
          branch_miss: {value: 6.0714 ns, origin: assumed, spread: 25.0%}
          integer_loads: {value: 5.6 GHz, origin: assumed, spread: 25.0%}
          vector_units:
            - bits: 64
              scaling: {points: {1: 1, 64: 64}, origin: assumed, spread: 25.0%}
              loads: {value: 5.6 GHz, origin: assumed, spread: 25.0%}
              stores: {value: 2.8 GHz, origin: assumed, spread: 25.0%}
              unaligned_loads: {value: 4.9778 GHz, origin: assumed, spread: 25.0%}
              unaligned_stores: {value: 2.4889 GHz, origin: assumed, spread: 25.0%}
              f64:
                add:
                  throughput: {value: 5.6 GHz, origin: assumed, spread: 25.0%}
                  latency: {value: 1.4286 ns, origin: assumed, spread: 25.0%}
                mul:
                  throughput: {value: 5.6 GHz, origin: assumed, spread: 25.0%}
                  latency: {value: 1.4286 ns, origin: assumed, spread: 25.0%}
                fma:
                  throughput: {value: 5.6 GHz, origin: assumed, spread: 25.0%}
                  latency: {value: 1.4286 ns, origin: assumed, spread: 25.0%}
                divide:
                  throughput: {value: 700 MHz, origin: assumed, spread: 25.0%}
                  latency: {value: 5 ns, origin: assumed, spread: 25.0%}
                sqrt:
                  throughput: {value: 466.67 MHz, origin: assumed, spread: 25.0%}
                  latency: {value: 6.7857 ns, origin: assumed, spread: 25.0%}
                exp:
                  throughput: {value: 140 MHz, origin: assumed, spread: 25.0%}
                  latency: {value: 21.429 ns, origin: assumed, spread: 25.0%}
                log:
                  throughput: {value: 140 MHz, origin: assumed, spread: 25.0%}
                  latency: {value: 21.429 ns, origin: assumed, spread: 25.0%}
                sin:
                  throughput: {value: 140 MHz, origin: assumed, spread: 25.0%}
                  latency: {value: 21.429 ns, origin: assumed, spread: 25.0%}
                integer:
                  throughput: {value: 11.2 GHz, origin: assumed, spread: 25.0%}
                  latency: {value: 357.14 ps, origin: assumed, spread: 25.0%}
              f32:
                add:
                  throughput: {value: 5.6 GHz, origin: assumed, spread: 25.0%}
                  latency: {value: 1.4286 ns, origin: assumed, spread: 25.0%}
                mul:
                  throughput: {value: 5.6 GHz, origin: assumed, spread: 25.0%}
                  latency: {value: 1.4286 ns, origin: assumed, spread: 25.0%}
                fma:
                  throughput: {value: 5.6 GHz, origin: assumed, spread: 25.0%}
                  latency: {value: 1.4286 ns, origin: assumed, spread: 25.0%}
                divide:
                  throughput: {value: 700 MHz, origin: assumed, spread: 25.0%}
                  latency: {value: 5 ns, origin: assumed, spread: 25.0%}
                sqrt:
                  throughput: {value: 466.67 MHz, origin: assumed, spread: 25.0%}
                  latency: {value: 6.7857 ns, origin: assumed, spread: 25.0%}
                exp:
                  throughput: {value: 140 MHz, origin: assumed, spread: 25.0%}
                  latency: {value: 21.429 ns, origin: assumed, spread: 25.0%}
                log:
                  throughput: {value: 140 MHz, origin: assumed, spread: 25.0%}
                  latency: {value: 21.429 ns, origin: assumed, spread: 25.0%}
                sin:
                  throughput: {value: 140 MHz, origin: assumed, spread: 25.0%}
                  latency: {value: 21.429 ns, origin: assumed, spread: 25.0%}
                integer:
                  throughput: {value: 11.2 GHz, origin: assumed, spread: 25.0%}
                  latency: {value: 357.14 ps, origin: assumed, spread: 25.0%}
            - bits: 256
              scaling: {points: {1: 1, 64: 64}, origin: assumed, spread: 25.0%}
              loads: {value: 5.6 GHz, origin: assumed, spread: 25.0%}
              stores: {value: 2.8 GHz, origin: assumed, spread: 25.0%}
              unaligned_loads: {value: 3.7333 GHz, origin: assumed, spread: 25.0%}
              unaligned_stores: {value: 1.8667 GHz, origin: assumed, spread: 25.0%}
              f64:
                add:
                  throughput: {value: 5.6 GHz, origin: assumed, spread: 25.0%}
                  latency: {value: 1.4286 ns, origin: assumed, spread: 25.0%}
                mul:
                  throughput: {value: 5.6 GHz, origin: assumed, spread: 25.0%}
                  latency: {value: 1.4286 ns, origin: assumed, spread: 25.0%}
                fma:
                  throughput: {value: 5.6 GHz, origin: assumed, spread: 25.0%}
                  latency: {value: 1.4286 ns, origin: assumed, spread: 25.0%}
                divide:
                  throughput: {value: 466.67 MHz, origin: assumed, spread: 25.0%}
                  latency: {value: 5 ns, origin: assumed, spread: 25.0%}
                sqrt:
                  throughput: {value: 280 MHz, origin: assumed, spread: 25.0%}
                  latency: {value: 6.7857 ns, origin: assumed, spread: 25.0%}
                exp:
                  throughput: {value: 140 MHz, origin: assumed, spread: 25.0%}
                  latency: {value: 21.429 ns, origin: assumed, spread: 25.0%}
                log:
                  throughput: {value: 140 MHz, origin: assumed, spread: 25.0%}
                  latency: {value: 21.429 ns, origin: assumed, spread: 25.0%}
                sin:
                  throughput: {value: 140 MHz, origin: assumed, spread: 25.0%}
                  latency: {value: 21.429 ns, origin: assumed, spread: 25.0%}
                integer:
                  throughput: {value: 5.6 GHz, origin: assumed, spread: 25.0%}
                  latency: {value: 357.14 ps, origin: assumed, spread: 25.0%}
              f32:
                add:
                  throughput: {value: 5.6 GHz, origin: assumed, spread: 25.0%}
                  latency: {value: 1.4286 ns, origin: assumed, spread: 25.0%}
                mul:
                  throughput: {value: 5.6 GHz, origin: assumed, spread: 25.0%}
                  latency: {value: 1.4286 ns, origin: assumed, spread: 25.0%}
                fma:
                  throughput: {value: 5.6 GHz, origin: assumed, spread: 25.0%}
                  latency: {value: 1.4286 ns, origin: assumed, spread: 25.0%}
                divide:
                  throughput: {value: 466.67 MHz, origin: assumed, spread: 25.0%}
                  latency: {value: 5 ns, origin: assumed, spread: 25.0%}
                sqrt:
                  throughput: {value: 280 MHz, origin: assumed, spread: 25.0%}
                  latency: {value: 6.7857 ns, origin: assumed, spread: 25.0%}
                exp:
                  throughput: {value: 140 MHz, origin: assumed, spread: 25.0%}
                  latency: {value: 21.429 ns, origin: assumed, spread: 25.0%}
                log:
                  throughput: {value: 140 MHz, origin: assumed, spread: 25.0%}
                  latency: {value: 21.429 ns, origin: assumed, spread: 25.0%}
                sin:
                  throughput: {value: 140 MHz, origin: assumed, spread: 25.0%}
                  latency: {value: 21.429 ns, origin: assumed, spread: 25.0%}
                integer:
                  throughput: {value: 5.6 GHz, origin: assumed, spread: 25.0%}
                  latency: {value: 357.14 ps, origin: assumed, spread: 25.0%}
          l1:
            size: {value: 32 KiB, origin: assumed, spread: 25.0%}
            shared_by: 1
            misses: {points: {0.7: 0, 1.5: 1}, origin: assumed, spread: 25.0%}
            bandwidth:
              load: {points: {1: 179.2 GB/s, 64: 11.469 TB/s}, origin: assumed, spread: 25.0%}
              triad: {points: {1: 134.4 GB/s, 64: 8.6016 TB/s}, origin: assumed, spread: 25.0%}
              copy: {points: {1: 119.47 GB/s, 64: 7.6459 TB/s}, origin: assumed, spread: 25.0%}
              store: {points: {1: 89.6 GB/s, 64: 5.7344 TB/s}, origin: assumed, spread: 25.0%}
              update: {points: {1: 179.2 GB/s, 64: 11.469 TB/s}, origin: assumed, spread: 25.0%}
              nontemporal: {points: {1: 179.2 GB/s, 64: 11.469 TB/s}, origin: assumed, spread: 25.0%}
            speed: {points: {1: 1}, origin: assumed, spread: 25.0%}
          l2:
            size: {value: 1 MiB, origin: assumed, spread: 25.0%}
            shared_by: 1
            misses: {points: {0.7: 0, 1.5: 1}, origin: assumed, spread: 25.0%}
            bandwidth:
              load: {points: {1: 89.6 GB/s, 64: 5.7344 TB/s}, origin: assumed, spread: 25.0%}
              triad: {points: {1: 67.2 GB/s, 64: 4.3008 TB/s}, origin: assumed, spread: 25.0%}
              copy: {points: {1: 59.733 GB/s, 64: 3.8229 TB/s}, origin: assumed, spread: 25.0%}
              store: {points: {1: 44.8 GB/s, 64: 2.8672 TB/s}, origin: assumed, spread: 25.0%}
              update: {points: {1: 89.6 GB/s, 64: 5.7344 TB/s}, origin: assumed, spread: 25.0%}
              nontemporal: {points: {1: 89.6 GB/s, 64: 5.7344 TB/s}, origin: assumed, spread: 25.0%}
            speed: {points: {1: 1}, origin: assumed, spread: 25.0%}
          l3:
            size: {value: 32 MiB, origin: assumed, spread: 25.0%}
            shared_by: 64
            misses: {points: {0.7: 0, 1.5: 1}, origin: assumed, spread: 25.0%}
            bandwidth:
              load: {points: {1: 28 GB/s, 64: 1.792 TB/s}, origin: assumed, spread: 25.0%}
              triad: {points: {1: 21 GB/s, 64: 1.344 TB/s}, origin: assumed, spread: 25.0%}
              copy: {points: {1: 18.667 GB/s, 64: 1.1947 TB/s}, origin: assumed, spread: 25.0%}
              store: {points: {1: 14 GB/s, 64: 896 GB/s}, origin: assumed, spread: 25.0%}
              update: {points: {1: 28 GB/s, 64: 1.792 TB/s}, origin: assumed, spread: 25.0%}
              nontemporal: {points: {1: 28 GB/s, 64: 1.792 TB/s}, origin: assumed, spread: 25.0%}
            speed: {points: {1: 1}, origin: assumed, spread: 25.0%}
      memory:
        size: {value: 512 GiB, origin: assumed, spread: 25.0%}
        line: {value: 64 B, origin: assumed, spread: 25.0%}
        page: {value: 4 KiB, origin: assumed, spread: 25.0%}
        bandwidth:
          load: {points: {1: 15 GB/s, 20: 300 GB/s, 64: 300 GB/s}, origin: assumed, spread: 25.0%}
          triad: {points: {1: 11.25 GB/s, 20: 225 GB/s, 64: 225 GB/s}, origin: assumed, spread: 25.0%}
          copy: {points: {1: 10 GB/s, 20: 200 GB/s, 64: 200 GB/s}, origin: assumed, spread: 25.0%}
          store: {points: {1: 7.5 GB/s, 20: 150 GB/s, 64: 150 GB/s}, origin: assumed, spread: 25.0%}
          update: {points: {1: 15 GB/s, 20: 300 GB/s, 64: 300 GB/s}, origin: assumed, spread: 25.0%}
          nontemporal: {points: {1: 15 GB/s, 20: 300 GB/s, 64: 300 GB/s}, origin: assumed, spread: 25.0%}
        streams: {points: {1: 1}, origin: assumed, spread: 25.0%}
      access:
        latency: {points: {22.4 KiB: 1.7857 ns, 716.8 KiB: 5 ns, 22.4 MiB: 21.429 ns, 179.2 MiB: 110 ns}, origin: assumed, spread: 25.0%}
        gather: {points: {22.4 KiB: 178.57 ps, 716.8 KiB: 500 ps, 22.4 MiB: 2.1429 ns, 179.2 MiB: 11 ns}, origin: assumed, spread: 25.0%}
        strided: {points: {22.4 KiB: 178.57 ps, 716.8 KiB: 500 ps, 22.4 MiB: 2.1429 ns, 179.2 MiB: 11 ns}, origin: assumed, spread: 25.0%}
        atomic: {value: 7.1429 ns, origin: assumed, spread: 25.0%}
        contended_atomic: {points: {1: 7.1429 ns, 2: 50 ns}, origin: assumed, spread: 25.0%}
      compute_overlap: {value: 0.6, origin: assumed, spread: 25.0%}
      load_overlap: {value: 0.3, origin: assumed, spread: 25.0%}
      cache_overlap: {value: 0.3, origin: assumed, spread: 25.0%}
      fork: {points: {1: 300 ns, 2: 1 us, 64: 4.2 us}, origin: assumed, spread: 25.0%}
      barrier: {points: {1: 150 ns, 2: 500 ns, 64: 2.1 us}, origin: assumed, spread: 25.0%}
      reduction: {points: {1: 360 ns, 2: 1.2 us, 64: 5.04 us}, origin: assumed, spread: 25.0%}
      blas:
        f64:
          call: {points: {1: 300 ns, 2: 1 us, 64: 4.2 us}, origin: assumed, spread: 25.0%}
          rate: {points: {1: 38.08 GFlop/s, 64: 2.4371 TFlop/s}, origin: assumed, spread: 25.0%}
          packing: {points: {1: 11.2 GB/s, 64: 716.8 GB/s}, origin: assumed, spread: 25.0%}
          output: {points: {1: 11.2 GB/s, 64: 716.8 GB/s}, origin: assumed, spread: 25.0%}
        f32:
          call: {points: {1: 300 ns, 2: 1 us, 64: 4.2 us}, origin: assumed, spread: 25.0%}
          rate: {points: {1: 76.16 GFlop/s, 64: 4.8742 TFlop/s}, origin: assumed, spread: 25.0%}
          packing: {points: {1: 11.2 GB/s, 64: 716.8 GB/s}, origin: assumed, spread: 25.0%}
          output: {points: {1: 11.2 GB/s, 64: 716.8 GB/s}, origin: assumed, spread: 25.0%}
    gpus:
      - name: NVIDIA H200
        product: NVIDIA H200
        architecture: hopper
        family: hopper
        uuid: GPU-b8b375a5-9ef6-2109-0b5e-55ecc2a4f05a
        conditions: PCI 0000:00:06.0; compute capability 9.0; ECC on; reported clock 1.98 GHz; power limit 700 W; NVML throttle reasons 0x0; 21 rounds; drift 0.0%; libraries fitted to 39 cases, cross-validated median error 4.1%
        clock: {value: 1.9766 GHz, origin: measured, spread: 0.0%, samples: 21}
        sm:
          count: 132
          threads: 2048
          blocks: 32
          warp: 32
          registers: 65536
          shared_memory: {value: 228 KiB, origin: datasheet, spread: 0.0%}
          shared_bytes_per_cycle: {value: 126.97 B, origin: measured, spread: 0.3%, samples: 21}
          line_cycles: {value: 1, origin: assumed, spread: 25.0%}
          sfu_per_cycle: {value: 16.002, origin: measured, spread: 0.2%, samples: 21}
          efficiency: {value: 1, origin: measured, spread: 0.1%, samples: 21}
        peak:
          f64: {value: 33.372 TFlop/s, origin: measured, spread: 0.3%, samples: 21}
          f32: {value: 66.114 TFlop/s, origin: measured, spread: 0.1%, samples: 21}
        tensor:
          f64: {value: 62.713 TFlop/s, origin: measured, spread: 3.0%}
          tf32: {value: 388.11 TFlop/s, origin: measured, spread: 3.0%}
          f16: {value: 761.82 TFlop/s, origin: measured, spread: 3.0%}
          bf16: {value: 770.53 TFlop/s, origin: measured, spread: 3.0%}
        latency_cycles:
          f32: {value: 4.1094, origin: measured, spread: 0.0%, samples: 21}
          f64: {value: 8.0625, origin: measured, spread: 0.0%, samples: 21}
          sfu: {value: 17, origin: measured, spread: 0.0%, samples: 21}
          tensor: {value: 26.953, origin: measured, spread: 0.0%, samples: 21}
          shared: {value: 28.828, origin: measured, spread: 0.0%, samples: 21}
          l1: {value: 39.142, origin: measured, spread: 0.0%, samples: 21}
          l2: {value: 290, origin: assumed, spread: 10%}  # set by hand: the probe of this run was at fault
          memory: {value: 678.27, origin: measured, spread: 0.1%, samples: 21}
        l1:
          size: {value: 256 KiB, origin: assumed, spread: 25.0%}
          usable: {value: 0.97, origin: assumed, spread: 20.0%}  # set by hand, since it follows from that latency
          bytes_per_cycle: {value: 126.88 B, origin: measured, spread: 0.2%, samples: 21}
        l2:
          size: {value: 60 MiB, origin: datasheet, spread: 0.0%}
          usable: {value: 0.76183, origin: measured, spread: 10.0%}
          bytes_per_cycle: {value: 35.697 B, origin: measured, spread: 0.0%, samples: 21}
        l3:
          usable: {value: 1, origin: assumed, spread: 25.0%}
          bytes_per_cycle: {value: 10 B, origin: assumed, spread: 25.0%}
        memory:
          size: {value: 139.8 GiB, origin: datasheet, spread: 0.0%}
          bandwidth: {value: 4.8143 TB/s, origin: datasheet, spread: 0.0%}
          after_ecc: {value: 1, origin: datasheet, spread: 0.0%}
          sector: {value: 32 B, origin: assumed, spread: 25.0%}
          efficiency: {value: 0.86004, origin: measured, spread: 0.0%, samples: 21}
          read_efficiency: {value: 0.96276, origin: measured, spread: 0.0%, samples: 21}
          strided_efficiency: {value: 0.26008, origin: measured, spread: 0.0%, samples: 21}
          gather_efficiency: {value: 0.25177, origin: measured, spread: 0.0%, samples: 21}
        spread_atomics: {value: 112.22, origin: measured, spread: 1.2%, samples: 21}
        contended_atomics: {value: 0.28779, origin: measured, spread: 0.0%, samples: 21}
        launch: {value: 3.1615 us, origin: measured, spread: 3.2%, samples: 21}
        synchronize: {value: 8.2544 us, origin: measured, spread: 1.3%, samples: 21}
        power:
          vector_energy: {value: 9.48, origin: fitted, spread: 20.0%}
          tensor_energy: {value: 0.804, origin: fitted, spread: 20.0%}
          sustained: {value: 1, origin: measured, spread: 0.0%, samples: 10}
        pcie_generation: 4
        pcie_lanes: 16
        gemm:
          vector:
            efficiency:
              f64: {value: 0.868, origin: fitted, spread: 6.0%}
              f32: {value: 0.70901, origin: fitted, spread: 3.0%}
            tile_cost: {value: 0.201, origin: fitted, spread: 20.0%}
            startup: {value: 10.17, origin: fitted, spread: 20.0%}
          tensor:
            efficiency:
              f64: {value: 1.0869, origin: fitted, spread: 3.0%}
              f32: {value: 0.728, origin: fitted, spread: 6.0%}
              tf32: {value: 0.92268, origin: fitted, spread: 3.0%}
              f16: {value: 0.93107, origin: fitted, spread: 3.0%}
            tile_cost: {value: 0.20148, origin: fitted, spread: 20.0%}
            startup: {value: 103.63, origin: fitted, spread: 20.0%}
          batched_tile: {value: 65.9, origin: fitted, spread: 20.0%}
          wave_rounding: {value: 0.36437, origin: fitted, spread: 20.0%}
          streaming: {value: 0.85546, origin: fitted, spread: 5.4%}
          unaligned: {value: 0.45, origin: assumed, spread: 25.0%}
        conv:
          implicit: {value: 0.749, origin: fitted, spread: 6.0%}
          fused_winograd: {value: 0.575, origin: fitted, spread: 6.0%}
          winograd: {value: 0.734, origin: fitted, spread: 6.0%}
          transforms: {value: 0.972, origin: fitted, spread: 20.0%}
          setup: {value: 5 us, origin: assumed, spread: 25.0%}
        fft:
          compute: {value: 0.462, origin: fitted, spread: 20.0%}
          streaming: {value: 0.99649, origin: fitted, spread: 3.8%}
          strided: {value: 0.092532, origin: fitted, spread: 20.0%}
          crowding: {value: 2.2139, origin: fitted, spread: 20.0%}
          mixed_radix: {value: 0.093821, origin: fitted, spread: 20.0%}
        spmv:
          streaming: {value: 0.76629, origin: fitted, spread: 6.0%}
          row_bytes: {value: 30.942, origin: fitted, spread: 20.0%}
          gather_bytes: {value: 19.1, origin: fitted, spread: 20.0%}
          long_row: {value: 9.44 ns, origin: fitted, spread: 20.0%}
          wide_rows: {value: 61.1, origin: fitted, spread: 20.0%}
        softmax:
          streaming: {value: 0.917, origin: fitted, spread: 6.0%}
          rows_per_sm: {value: 14.2, origin: fitted, spread: 20.0%}
          row_cycles: {value: 1239, origin: fitted, spread: 20.0%}
        layernorm:
          streaming: {value: 0.945, origin: fitted, spread: 6.0%}
          rows_per_sm: {value: 29.9, origin: fitted, spread: 20.0%}
          row_cycles: {value: 604, origin: fitted, spread: 20.0%}
        sweeps:
          bandwidth: {points: {16 KiB: 33.147 TB/s, 32 KiB: 33.144 TB/s, 64 KiB: 33.139 TB/s, 128 KiB: 33.131 TB/s, 256 KiB: 32.112 TB/s, 512 KiB: 28.18 TB/s, 1 MiB: 27.931 TB/s, 2 MiB: 27.026 TB/s, 4 MiB: 18.381 TB/s, 8 MiB: 10.842 TB/s, 15 MiB: 9.3116 TB/s, 17.844 MiB: 9.3067 TB/s, 21.219 MiB: 9.3083 TB/s, 25.234 MiB: 9.3061 TB/s, 30 MiB: 9.2703 TB/s, 35.672 MiB: 9.2796 TB/s, 42.422 MiB: 7.4255 TB/s, 50.453 MiB: 4.9908 TB/s, 60 MiB: 4.6519 TB/s, 71.359 MiB: 4.6367 TB/s, 84.859 MiB: 4.6351 TB/s, 100.91 MiB: 4.6359 TB/s, 120 MiB: 4.6334 TB/s, 142.7 MiB: 4.634 TB/s, 169.7 MiB: 4.6351 TB/s, 201.81 MiB: 4.635 TB/s, 240 MiB: 4.6344 TB/s, 960 MiB: 4.6351 TB/s}, origin: measured, spread: 0.1%, samples: 21}
          latency: {points: {4 KiB: 19.803 ns, 5.6467 KiB: 19.802 ns, 7.9714 KiB: 19.802 ns, 11.253 KiB: 19.802 ns, 15.886 KiB: 19.802 ns, 22.425 KiB: 19.802 ns, 31.658 KiB: 19.802 ns, 44.69 KiB: 19.802 ns, 63.089 KiB: 19.802 ns, 89.061 KiB: 19.802 ns, 125.73 KiB: 19.802 ns, 177.48 KiB: 19.802 ns, 250.55 KiB: 84.822 ns, 353.7 KiB: 147.41 ns, 499.31 KiB: 146.86 ns, 704.87 KiB: 149.63 ns, 995.05 KiB: 155.39 ns, 1.3718 MiB: 163.03 ns, 1.9365 MiB: 174.71 ns, 2.7337 MiB: 188.3 ns, 3.8591 MiB: 209.59 ns, 5.4478 MiB: 216.6 ns, 7.6906 MiB: 227.09 ns, 10.857 MiB: 236.79 ns, 15.326 MiB: 245.1 ns, 21.636 MiB: 248 ns, 30.543 MiB: 245.6 ns, 43.116 MiB: 245.04 ns, 60.867 MiB: 262.68 ns, 85.924 MiB: 295.18 ns, 121.3 MiB: 337.55 ns, 171.23 MiB: 338.34 ns, 241.73 MiB: 338.24 ns, 341.24 MiB: 341.54 ns, 481.72 MiB: 343.66 ns, 680.04 MiB: 343.29 ns, 960 MiB: 342.35 ns}, origin: measured, spread: 0.1%, samples: 21}
          memory_by_occupancy: {points: {0.125: 3.7026 TB/s, 0.25: 4.4722 TB/s, 0.5: 4.6877 TB/s, 1: 4.6094 TB/s}, origin: measured, spread: 0.2%, samples: 21}
          l2_by_occupancy: {points: {0.125: 8.6471 TB/s, 0.25: 9.1831 TB/s, 0.5: 9.7992 TB/s, 1: 9.1414 TB/s}, origin: measured, spread: 0.4%, samples: 21}
          l1_by_occupancy: {points: {0.125: 32.647 TB/s, 0.25: 33.134 TB/s, 0.5: 33.076 TB/s, 1: 33.141 TB/s}, origin: measured, spread: 0.1%, samples: 21}
          shared_by_occupancy: {points: {0.125: 32.655 TB/s, 0.25: 32.913 TB/s, 0.5: 33.098 TB/s, 1: 33.148 TB/s}, origin: measured, spread: 0.1%, samples: 21}
    transfers:
      pinning: {value: 3.2334 GB/s, origin: measured, spread: 15.0%, samples: 1}
      pairs:
        - from: cpu0
          to: gpu0
          domain: 0
          time: {points: {1 KiB: 6.5278 us, 8 KiB: 7.2924 us, 64 KiB: 8.6529 us, 512 KiB: 16.934 us, 4 MiB: 83.443 us, 32 MiB: 611.85 us, 128 MiB: 2.4237 ms}, origin: measured, spread: 0.8%, samples: 25}
          pageable_time: {points: {1 KiB: 6.4622 us, 8 KiB: 7.2478 us, 64 KiB: 15.793 us, 512 KiB: 44.35 us, 4 MiB: 316.73 us, 32 MiB: 3.5113 ms, 128 MiB: 14.482 ms}, origin: measured, spread: 2.9%, samples: 25}
          duplex: {value: 101.11 GB/s, origin: measured, spread: 0.3%, samples: 25}
        - from: gpu0
          to: cpu0
          domain: 0
          time: {points: {1 KiB: 6.381 us, 8 KiB: 6.5303 us, 64 KiB: 7.5276 us, 512 KiB: 15.809 us, 4 MiB: 82.737 us, 32 MiB: 612.71 us, 128 MiB: 2.4292 ms}, origin: measured, spread: 0.4%, samples: 25}
          pageable_time: {points: {1 KiB: 7.1108 us, 8 KiB: 7.816 us, 64 KiB: 14.16 us, 512 KiB: 55.648 us, 4 MiB: 295.2 us, 32 MiB: 2.0557 ms, 128 MiB: 8.1308 ms}, origin: measured, spread: 2.7%, samples: 25}
          duplex: {value: 101.11 GB/s, origin: measured, spread: 0.3%, samples: 25}
complete: true
