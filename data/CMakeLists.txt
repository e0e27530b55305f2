file(GLOB_RECURSE documents CONFIGURE_DEPENDS *.yaml)
add_custom_command(
  OUTPUT embedded.cpp
  COMMAND ${CMAKE_COMMAND} -DOUTPUT=embedded.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
  DEPENDS embed.cmake ${documents})
hetcast_library(data ${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp)
