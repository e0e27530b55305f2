add_executable(hetcast command_line.cpp commands.cpp main.cpp)
target_link_libraries(hetcast PRIVATE hetcast::api Boost::program_options)
target_compile_definitions(hetcast PRIVATE HETCAST_VERSION="${PROJECT_VERSION}")
set_target_properties(hetcast PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
