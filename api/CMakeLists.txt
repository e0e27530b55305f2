file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
hetcast_library(api ${sources})
target_link_libraries(hetcast_api PUBLIC hetcast::formats hetcast::predict hetcast::report hetcast::source
  PRIVATE hetcast::calibrate)
