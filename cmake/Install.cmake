# The library's CMake package, as the component `library`. A project that adds Poolscope as a
# subdirectory links it statically, and installs none of it.
if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

include(CMakePackageConfigHelpers)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/poolscope)
set(header_dir ${CMAKE_INSTALL_INCLUDEDIR}/poolscope)

install(TARGETS poolscope_core poolscope_scheduler poolscope_trace poolscope_runtime
  EXPORT poolscope COMPONENT library)
install(EXPORT poolscope NAMESPACE poolscope:: FILE poolscopeTargets.cmake
  DESTINATION ${package_dir} COMPONENT library)

install(DIRECTORY core/poolscope/runtime core/poolscope/trace core/poolscope/scheduler
  DESTINATION ${header_dir} COMPONENT library FILES_MATCHING PATTERN *.hpp)
install(FILES core/poolscope/poolscope.hpp DESTINATION ${header_dir} COMPONENT library)

write_basic_package_version_file(${PROJECT_BINARY_DIR}/poolscopeConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(FILES cmake/poolscopeConfig.cmake ${PROJECT_BINARY_DIR}/poolscopeConfigVersion.cmake
  DESTINATION ${package_dir} COMPONENT library)
