# Settings that every target shares.

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Designated initialisers leave members to their defaults on purpose, and GCC 12 warns falsely of
# overlapping copies in std::string (its bug 105329).
set(warnings -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-missing-field-initializers
             $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict> $<$<BOOL:${HETCAST_WERROR}>:-Werror>)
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
  target_compile_features(hetcast_${name} PUBLIC cxx_std_20)
endfunction()

# A program that hetcast starts, in libexec/hetcast.
function(hetcast_helper name)
  add_executable(hetcast-${name} ${ARGN})
  set_target_properties(hetcast-${name} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec/hetcast)
endfunction()
