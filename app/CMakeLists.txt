find_package(CLI11 REQUIRED)

add_executable(poolscope)
poolscope_sources(poolscope .)
target_compile_definitions(poolscope PRIVATE POOLSCOPE_VERSION="${PROJECT_VERSION}")
target_link_libraries(poolscope PRIVATE poolscope_ui CLI11::CLI11)
install(TARGETS poolscope)
