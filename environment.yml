# The libraries, for users who cannot install system packages; scripts/build then uses this.
# GCC 16 and CMake 4.4 are the system's, and MPI and CUDA the site's.
name: hetcast
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-19
  - eigen
  - fmt
  - isl
  - libboost-devel
  - libhwloc
  - libhwy
  - libstdcxx>=16
  # hwloc.pc requires it.
  - libxml2-devel
  - llvmdev=19
  - muparser
  - ninja
  - nlohmann_json
  - openblas=*=openmp*
  - pkg-config
  - pugixml
  - yaml-cpp
