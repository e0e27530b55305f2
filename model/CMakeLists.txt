file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
hetcast_library(model ${sources})
target_link_libraries(hetcast_model PUBLIC fmt::fmt PRIVATE Boost::headers PkgConfig::muparser)
# Without it, a square written as pow(x, 2) is a call.
target_compile_options(hetcast_model PRIVATE -fno-math-errno)
