hetcast_library(host limits.cpp memory_plan.cpp neighbours.cpp pages.cpp team.cpp topology.cpp)
target_link_libraries(hetcast_host PUBLIC hetcast::calibrate OpenMP::OpenMP_CXX PkgConfig::hwloc)

if(NOT HETCAST_HELPERS)
  return()
endif()

# Timed code is optimised in every kind of build.
hetcast_library(cpu_kernels kernels/arithmetic.cpp kernels/irregular.cpp kernels/streams.cpp)
# Highway includes each of these files again for every instruction set.
set_target_properties(hetcast_cpu_kernels PROPERTIES UNITY_BUILD OFF)
target_link_libraries(hetcast_cpu_kernels PUBLIC hetcast::model PRIVATE hwy::hwy)
target_compile_options(hetcast_cpu_kernels PRIVATE
  -O3 -ffp-contract=fast -fno-math-errno -fno-tree-vectorize -falign-loops=64)
target_compile_definitions(hetcast_cpu_kernels PRIVATE "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_AVX3_DL)")

file(GLOB surveys CONFIGURE_DEPENDS survey*.cpp)
hetcast_helper(cpu-probe arena.cpp calibration.cpp probe_main.cpp stream_probe.cpp ${surveys})
target_link_libraries(hetcast-cpu-probe PRIVATE hetcast::host hetcast::cpu_kernels)

hetcast_library(reference reference/harness.cpp)
target_link_libraries(hetcast_reference PUBLIC hetcast::host)

set(HETCAST_LOOP_FLAGS -O3 -march=native CACHE STRING "How the loops of validate --run are compiled")
hetcast_helper(cpu-loops reference/loops_main.cpp)
target_link_libraries(hetcast-cpu-loops PRIVATE hetcast::reference)
# GCC contracts to FMA by default, but not under the strict -std that this project uses.
target_compile_options(hetcast-cpu-loops PRIVATE ${HETCAST_LOOP_FLAGS} -ffp-contract=fast)

if(openblas_FOUND)
  hetcast_helper(cpu-blas reference/blas_main.cpp)
  target_link_libraries(hetcast-cpu-blas PRIVATE hetcast::reference PkgConfig::openblas)
endif()
