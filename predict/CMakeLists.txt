file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
hetcast_library(predict ${sources})
target_link_libraries(hetcast_predict PUBLIC hetcast::model)
target_link_libraries(hetcast_predict PRIVATE Boost::headers Eigen3::Eigen)
