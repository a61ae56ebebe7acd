# A project of a user's, which knows Poolscope only as poolscope::core.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)
enable_testing()

if(POOLSCOPE_CHECKOUT)
  add_subdirectory(${POOLSCOPE_CHECKOUT} poolscope EXCLUDE_FROM_ALL)
else()
  find_package(poolscope REQUIRED)
endif()

# The headers, and the examples as they are written, give a user no warnings.
add_compile_options(-Wall -Wextra -Werror)
set(CMAKE_NO_SYSTEM_FROM_IMPORTED ON)

add_library(plugin SHARED plugin.cpp)
target_link_libraries(plugin PRIVATE poolscope::core)
target_link_options(plugin PRIVATE LINKER:--no-undefined)
add_executable(plugin_user plugin_user.cpp)
target_link_libraries(plugin_user PRIVATE plugin)
add_test(NAME plugin_user COMMAND plugin_user)

file(GLOB examples examples/*.cpp)
foreach(source IN LISTS examples)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE poolscope::core)
  add_test(NAME ${name} COMMAND ${name})
endforeach()
