if(HETCAST_HAS_CUDA)
  add_executable(hetcast-gpu-peers gpu_peers.cpp)
  target_link_libraries(hetcast-gpu-peers PRIVATE hetcast::api hetcast::calibrate)
endif()

if(HETCAST_TESTS AND NOT HETCAST_SANITIZE)
  add_executable(hetcast-repeat repeat.cpp)
  target_link_libraries(hetcast-repeat PRIVATE hetcast::cli)
  add_executable(hetcast-fit-catalogue
    catalogue_fit/corpus.cpp catalogue_fit/main.cpp catalogue_fit/relatives.cpp)
  target_link_libraries(hetcast-fit-catalogue PRIVATE hetcast::api)
  target_compile_definitions(hetcast-fit-catalogue PRIVATE
    HETCAST_NESTS="${CMAKE_CURRENT_SOURCE_DIR}/catalogue_fit/workloads")
  add_executable(hetcast-fit-links link_fit/main.cpp link_fit/timings.cpp)
  target_link_libraries(hetcast-fit-links PRIVATE hetcast::api)
  target_compile_definitions(hetcast-fit-links PRIVATE HETCAST_MACHINES="${CMAKE_CURRENT_SOURCE_DIR}/machines")
endif()
