# The installed tree runs from wherever it is moved: its own libraries are found by relative paths.
include(CMakePackageConfigHelpers)

get_property(helpers GLOBAL PROPERTY HETCAST_HELPER_TARGETS)
set_property(TARGET hetcast PROPERTY INSTALL_RPATH "$ORIGIN/../lib/hetcast" ${CMAKE_INSTALL_RPATH})
set_property(TARGET hetcast_shared PROPERTY INSTALL_RPATH "$ORIGIN/hetcast" ${CMAKE_INSTALL_RPATH})
install(TARGETS hetcast DESTINATION bin)
install(TARGETS hetcast_shared EXPORT hetcast DESTINATION lib)
set(programs "$<TARGET_FILE:hetcast>")
foreach(helper ${helpers})
  set_property(TARGET ${helper} PROPERTY INSTALL_RPATH "$ORIGIN/../../lib/hetcast" ${CMAKE_INSTALL_RPATH})
  install(TARGETS ${helper} DESTINATION libexec/hetcast)
  list(APPEND programs "$<TARGET_FILE:${helper}>")
endforeach()
install(CODE "set(programs \"${programs}\")")
install(SCRIPT ${CMAKE_CURRENT_LIST_DIR}/CarryLibraries.cmake)
install(FILES LICENSE README.md DESTINATION share/doc/hetcast)

if(SKBUILD)
  return()
endif()

install(DIRECTORY docs DESTINATION share/doc/hetcast)
install(DIRECTORY api formats model predict report source DESTINATION include/hetcast
  FILES_MATCHING PATTERN *.hpp)
install(EXPORT hetcast NAMESPACE hetcast:: FILE hetcastTargets.cmake DESTINATION lib/cmake/hetcast)
write_basic_package_version_file(hetcastConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/hetcastConfig.cmake ${PROJECT_BINARY_DIR}/hetcastConfigVersion.cmake
  DESTINATION lib/cmake/hetcast)

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME hetcast-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
include(CPack)
