# hetcast with GPU helpers whose kernels run on the CPU, in emulated/ of the build folder.
set(root ${PROJECT_BINARY_DIR}/emulated)
set(cuda ${PROJECT_SOURCE_DIR}/calibrate/gpu/cuda)

add_library(hetcast_emulator OBJECT grid.cpp runtime.cpp)
target_link_libraries(hetcast_emulator PUBLIC hetcast_cuda_runtime)
target_include_directories(hetcast_emulator BEFORE PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})

function(emulated_helper name objects)
  add_executable(emulated-${name} ${ARGN})
  target_link_libraries(emulated-${name} PRIVATE hetcast_emulator hetcast_cuda_runtime ${objects})
  target_compile_options(emulated-${name} PRIVATE -Wno-unknown-pragmas)
  set_target_properties(emulated-${name} PROPERTIES
    OUTPUT_NAME hetcast-${name} RUNTIME_OUTPUT_DIRECTORY ${root}/libexec/hetcast)
endfunction()

set_source_files_properties(${cuda}/probe_arithmetic.cu ${cuda}/probe_memory.cu ${cuda}/reference_kernels.cu
  ${cuda}/program_kernels.cu PROPERTIES LANGUAGE CXX)
emulated_helper(gpu-probe hetcast_gpu_probe ${cuda}/probe_arithmetic.cu ${cuda}/probe_memory.cu)
emulated_helper(gpu-kernels hetcast_gpu_reference ${cuda}/reference_kernels.cu libraries.cpp)
if(MPI_CXX_FOUND)
  emulated_helper(mpi-gpu "hetcast_mpi_programs;hetcast_gpu_program_memory" ${cuda}/program_kernels.cu)
endif()

# Copies, since a program looks for its helpers beside its own file.
add_custom_target(emulated-programs ALL
  COMMAND ${CMAKE_COMMAND} -E make_directory ${root}/bin
  COMMAND ${CMAKE_COMMAND} -E copy_if_different $<TARGET_FILE:hetcast> $<TARGET_FILE:hetcast-gpu-peers> ${root}/bin)
