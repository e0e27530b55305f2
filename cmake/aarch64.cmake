# Cross-builds on Debian, with g++-16-aarch64-linux-gnu, qemu-user and the libraries' :arm64 packages.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++-16)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64)
set(PKG_CONFIG_EXECUTABLE aarch64-linux-gnu-pkgconf CACHE FILEPATH "")
set(HETCAST_LOOP_FLAGS -O3 CACHE STRING "")
