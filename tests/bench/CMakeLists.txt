find_package(benchmark REQUIRED)
find_package(TBB REQUIRED)

add_executable(poolscope_bench)
poolscope_sources(poolscope_bench .)
target_compile_options(poolscope_bench PRIVATE -O3)
target_link_libraries(poolscope_bench PRIVATE poolscope::core benchmark::benchmark TBB::tbb)
