hetcast_library(cli command_line.cpp commands.cpp)
target_link_libraries(hetcast_cli PUBLIC hetcast::api PRIVATE Boost::program_options)

add_executable(hetcast main.cpp)
target_link_libraries(hetcast PRIVATE hetcast::cli)
target_compile_definitions(hetcast PRIVATE HETCAST_VERSION="${PROJECT_VERSION}")
set_target_properties(hetcast PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
