cmake_minimum_required(VERSION 3.25)
project(poolscope VERSION 0.1.0 LANGUAGES CXX)

option(POOLSCOPE_APP "Build the poolscope program; OFF builds the library alone" ${PROJECT_IS_TOP_LEVEL})
option(POOLSCOPE_TESTS "Build the tests" OFF)
option(POOLSCOPE_BENCH "Build the benchmarks, which need the peers installed" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
include(GNUInstallDirs)
include(cmake/Targets.cmake)

add_subdirectory(core)
if(POOLSCOPE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(POOLSCOPE_BENCH)
  add_subdirectory(tests/bench)
endif()
