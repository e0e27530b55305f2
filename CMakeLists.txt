cmake_minimum_required(VERSION 4.4)
project(hetcast VERSION 0.1.0 LANGUAGES CXX)

option(HETCAST_TESTS "Build the tests and benchmarks" OFF)
option(HETCAST_WERROR "Treat warnings as errors" OFF)
option(HETCAST_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(HETCAST_HELPERS "Build the programs that measure" ON)
option(HETCAST_CUDA "Build those for NVIDIA GPUs too, if nvcc is found" ON)

include(cmake/Targets.cmake)
include(cmake/Dependencies.cmake)

foreach(folder model data formats predict calibrate source report api cli bench)
  add_subdirectory(${folder})
endforeach()

if(HETCAST_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
