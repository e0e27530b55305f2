file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
hetcast_library(report ${sources})
target_link_libraries(hetcast_report PUBLIC hetcast::model)
