# What hetcast itself links: the request to the helper.
hetcast_library(source request.cpp)
target_link_libraries(hetcast_source PUBLIC hetcast::formats)

if(NOT HETCAST_HAS_LLVM)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/request.cpp$")
hetcast_helper(source ${sources})
# LLVM's headers take far longer to compile than this code does.
set_target_properties(hetcast-source PROPERTIES UNITY_BUILD ON)
target_include_directories(hetcast-source SYSTEM PRIVATE ${ISL_HEADERS} ${LLVM_INCLUDEDIR})
# LLVM 19 includes <ciso646>, of which GCC warns.
target_compile_options(hetcast-source PRIVATE -O1 -Wno-cpp)
target_compile_definitions(hetcast-source PRIVATE
  HETCAST_LLVM_TOOLS="${LLVM_BINDIR}" HETCAST_MPI_INCLUDE="${MPI_HEADERS}")
# libLLVM exports an isl of its own, so the real one comes first.
target_link_libraries(hetcast-source PRIVATE
  hetcast::source hetcast::calibrate ${ISL_LIBRARY} ${LLVM_LIBRARY})
