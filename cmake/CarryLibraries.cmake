# Runs at installation, and copies the shared libraries of `programs` into lib/hetcast.
# glibc, MPI and CUDA must match the site's kernel, launcher and driver; LLVM comes with its clang.
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${programs}
  RESOLVED_DEPENDENCIES_VAR libraries
  CONFLICTING_DEPENDENCIES_PREFIX twice
  PRE_EXCLUDE_REGEXES "^ld-" "^lib(c|m|mvec|dl|rt|pthread|util|resolv)\\.so" "^libmpi" "^libLLVM" "^lib(cu|nv)")
foreach(name ${twice_FILENAMES})
  list(GET twice_${name} 0 first)
  list(APPEND libraries ${first})
endforeach()

foreach(library ${libraries})
  # Under the name that the loader asks for, since a wheel can hold no links.
  cmake_path(GET library FILENAME name)
  file(REAL_PATH ${library} real)
  file(INSTALL ${real} DESTINATION ${CMAKE_INSTALL_PREFIX}/lib/hetcast RENAME ${name} TYPE FILE)
endforeach()
