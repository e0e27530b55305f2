file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
hetcast_library(model ${sources})
target_link_libraries(hetcast_model PUBLIC fmt::fmt PRIVATE Boost::headers PkgConfig::muparser)
