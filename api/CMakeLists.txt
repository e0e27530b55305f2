file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
hetcast_library(api ${sources})
target_link_libraries(hetcast_api PUBLIC hetcast::formats hetcast::predict hetcast::report hetcast::source
  PRIVATE hetcast::calibrate)

# The whole of it, for other programs and for Python.
add_library(hetcast_shared SHARED)
add_library(hetcast::hetcast ALIAS hetcast_shared)
foreach(part api calibrate data formats model predict report source)
  target_sources(hetcast_shared PRIVATE $<TARGET_OBJECTS:hetcast_${part}>)
endforeach()
target_link_libraries(hetcast_shared PUBLIC fmt::fmt PRIVATE hetcast::api)
target_link_options(hetcast_shared PRIVATE LINKER:-Bsymbolic-functions)
target_compile_features(hetcast_shared PUBLIC cxx_std_23)
target_include_directories(hetcast_shared INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:include/hetcast>)
set_target_properties(hetcast_shared PROPERTIES OUTPUT_NAME hetcast EXPORT_NAME hetcast
  LINKER_LANGUAGE CXX LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
