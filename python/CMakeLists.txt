find_package(Python3 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python3_EXECUTABLE} -m pybind11 --cmakedir
  OUTPUT_VARIABLE pybind11_ROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
find_package(pybind11 3 CONFIG REQUIRED)

pybind11_add_module(_core NO_EXTRAS core.cpp)
target_link_libraries(_core PRIVATE hetcast::hetcast)
target_compile_definitions(_core PRIVATE HETCAST_VERSION="${PROJECT_VERSION}")
# The work is done in the library.
target_compile_options(_core PRIVATE -O1)

# With build/python on PYTHONPATH, the package runs from the build.
set(package ${CMAKE_CURRENT_BINARY_DIR}/hetcast)
set_target_properties(_core PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${package}
  INSTALL_RPATH "$<IF:$<BOOL:${SKBUILD}>,$ORIGIN/lib:$ORIGIN/lib/hetcast,$ORIGIN/../../lib>")
file(MAKE_DIRECTORY ${package})
file(GLOB modules CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/hetcast hetcast/*.py)
foreach(module ${modules})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/hetcast/${module} ${package}/${module} SYMBOLIC)
endforeach()

if(SKBUILD)
  install(TARGETS _core DESTINATION .)
  install(FILES hetcast_command.py DESTINATION ${SKBUILD_PLATLIB_DIR})
endif()
