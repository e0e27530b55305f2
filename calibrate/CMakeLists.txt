# What hetcast itself links: plans, fits and the way to its helpers.
hetcast_library(calibrate
  curve_builder.cpp helper_process.cpp helper_protocol.cpp host_turn.cpp reference.cpp sampler.cpp
  cpu/blas_fit.cpp cpu/curve_analysis.cpp cpu/validation_cases.cpp
  gpu/device_survey.cpp gpu/link_survey.cpp gpu/reference_cases.cpp gpu/system.cpp
  network/answer_reader.cpp network/launcher.cpp)
target_link_libraries(hetcast_calibrate PUBLIC hetcast::formats
  PRIVATE Boost::filesystem Boost::program_options Eigen3::Eigen OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS})
target_compile_definitions(hetcast_calibrate PRIVATE EIGEN_DONT_PARALLELIZE)

add_subdirectory(cpu)
if(MPI_CXX_FOUND)
  add_library(hetcast_mpi_programs OBJECT network/mpi_main.cpp network/pair.cpp network/programs.cpp
    network/program_cg.cpp network/program_ep.cpp network/program_jacobi.cpp)
  target_link_libraries(hetcast_mpi_programs PUBLIC hetcast::model MPI::MPI_CXX OpenMP::OpenMP_CXX ${CMAKE_DL_LIBS})
  target_compile_options(hetcast_mpi_programs PRIVATE ${HETCAST_LOOP_FLAGS})
  hetcast_helper(mpi network/program_kernels.cpp)
  target_link_libraries(hetcast-mpi PRIVATE hetcast_mpi_programs)
  target_compile_options(hetcast-mpi PRIVATE ${HETCAST_LOOP_FLAGS} -ffp-contract=fast -fno-math-errno)
endif()
if(HETCAST_HAS_CUDA)
  add_subdirectory(gpu/cuda)
endif()
