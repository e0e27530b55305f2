file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
hetcast_library(formats ${sources})
target_link_libraries(hetcast_formats PUBLIC hetcast::model
  PRIVATE hetcast::data PkgConfig::yaml pugixml::pugixml nlohmann_json::nlohmann_json)
