# Settings that every target shares.

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR "hetcast needs GCC 16, and this is ${CMAKE_CXX_COMPILER_VERSION}; set CXX to it, and remove the build folder")
endif()
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# The same objects go into the program and the shared library, and may be inlined in both.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:-fno-semantic-interposition>")
# CMake pads a build's own RPATH with empty entries, for which the loader searches the current
# folder. So programs get their installed one at once, with the libraries' folders after it.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
if(EXISTS ${PROJECT_SOURCE_DIR}/build/conda)
  list(APPEND CMAKE_INSTALL_RPATH ${PROJECT_SOURCE_DIR}/build/conda/lib)
endif()
# Unlike a RUNPATH, an RPATH also serves the libraries' own libraries.
add_link_options(LINKER:--disable-new-dtags)

# Designated initialisers leave members to their defaults on purpose.
set(warnings -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-missing-field-initializers
             $<$<BOOL:${HETCAST_WERROR}>:-Werror>)
add_compile_options("$<$<COMPILE_LANGUAGE:CXX>:${warnings}>")

if(HETCAST_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=address,undefined)
endif()

function(hetcast_library name)
  add_library(hetcast_${name} STATIC ${ARGN})
  add_library(hetcast::${name} ALIAS hetcast_${name})
  target_include_directories(hetcast_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_compile_features(hetcast_${name} PUBLIC cxx_std_23)
endfunction()

# A program that hetcast starts, in libexec/hetcast.
function(hetcast_helper name)
  add_executable(hetcast-${name} ${ARGN})
  set_property(GLOBAL APPEND PROPERTY HETCAST_HELPER_TARGETS hetcast-${name})
  set_target_properties(hetcast-${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/hetcast)
endfunction()
