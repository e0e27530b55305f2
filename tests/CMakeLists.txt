find_package(doctest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/emulator/")
if(NOT HETCAST_HELPERS)
  list(FILTER sources EXCLUDE REGEX "/kernels_test.cpp$")
endif()
add_executable(hetcast-tests ${sources})
target_link_libraries(hetcast-tests PRIVATE
  hetcast::api hetcast::host doctest::doctest rapidcheck $<TARGET_NAME_IF_EXISTS:hetcast_cpu_kernels>)
set_source_files_properties(support/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# The tests are quick anyway, and unoptimised they compile several times sooner.
target_compile_options(hetcast-tests PRIVATE -O0)

if(TARGET hetcast_gpu_reference)
  add_subdirectory(emulator)
endif()

add_test(NAME unit COMMAND hetcast-tests)
set(selection ${CMAKE_CURRENT_SOURCE_DIR}/cli)
if(HETCAST_SANITIZE)
  # Those that read input. Long sweeps and fits take minutes in this build.
  list(APPEND selection -k "(test_commands or test_import or test_input or test_wiring or test_port) and not every_catalogue")
endif()
add_test(NAME command_line COMMAND Python3::Interpreter -m pytest -q -p no:cacheprovider ${selection})
set_tests_properties(command_line PROPERTIES ENVIRONMENT HETCAST=$<TARGET_FILE:hetcast>)

if(HETCAST_PYTHON)
  add_test(NAME packages
    COMMAND Python3::Interpreter -m pytest -q -p no:cacheprovider ${CMAKE_CURRENT_SOURCE_DIR}/packages)
  set_tests_properties(packages PROPERTIES ENVIRONMENT
    "PYTHONPATH=${PROJECT_BINARY_DIR}/python;HETCAST=$<TARGET_FILE:hetcast>")
endif()

if(HETCAST_FUZZ)
  add_executable(hetcast-fuzz fuzz/parsers.cpp)
  target_link_libraries(hetcast-fuzz PRIVATE hetcast::formats hetcast::predict)
  target_link_options(hetcast-fuzz PRIVATE -fsanitize=fuzzer)
endif()
