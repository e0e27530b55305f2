# The host code is in object libraries, which the tests link to an emulated runtime.
function(hetcast_cuda_host name)
  add_library(hetcast_${name} OBJECT ${ARGN})
  target_link_libraries(hetcast_${name} PUBLIC hetcast::host)
  target_include_directories(hetcast_${name} SYSTEM PUBLIC ${CUDAToolkit_INCLUDE_DIRS})
endfunction()

hetcast_cuda_host(cuda_runtime runtime.cpp)
hetcast_cuda_host(gpu_probe cuda_system.cpp power_state.cpp probe_main.cpp prober.cpp)
target_link_libraries(hetcast_gpu_probe PUBLIC ${CMAKE_DL_LIBS})
hetcast_helper(gpu-probe probe_arithmetic.cu probe_memory.cu)
target_link_libraries(hetcast-gpu-probe PRIVATE hetcast_cuda_runtime hetcast_gpu_probe)
# Otherwise an inverse root takes three more instructions, for denormal numbers.
set_source_files_properties(probe_arithmetic.cu PROPERTIES COMPILE_OPTIONS --ftz=true)

if(TARGET CUDA::cublas AND TARGET CUDA::cufft AND TARGET CUDA::cusparse)
  hetcast_cuda_host(gpu_reference gpu_array.cpp reference_libraries.cpp reference_loops.cpp reference_main.cpp)
  hetcast_helper(gpu-kernels reference_kernels.cu)
  target_link_libraries(hetcast-gpu-kernels PRIVATE
    hetcast_cuda_runtime hetcast_gpu_reference CUDA::cublas CUDA::cufft CUDA::cusparse)
endif()

if(MPI_CXX_FOUND)
  hetcast_cuda_host(gpu_program_memory program_memory.cpp)
  hetcast_helper(mpi-gpu program_kernels.cu)
  target_link_libraries(hetcast-mpi-gpu PRIVATE hetcast_mpi_programs hetcast_cuda_runtime hetcast_gpu_program_memory)
endif()
