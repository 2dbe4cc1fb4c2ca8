find_package(benchmark REQUIRED)

add_custom_target(benchmarks)

# bouncelab_benchmark(NAME SOURCE...) builds build/bench/NAME. Benchmarks are run by hand, never as tests.
function(bouncelab_benchmark name)
    add_executable(${name} ${ARGN})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
    target_link_libraries(${name} PRIVATE bouncelab_core benchmark::benchmark TBB::tbb hwy::hwy)
    add_dependencies(benchmarks ${name})
endfunction()
bouncelab_benchmark(paddle_bench paddle_bench.cpp)
bouncelab_benchmark(vertical_bench vertical_bench.cpp)
bouncelab_benchmark(bowl_bench bowl_bench.cpp)
bouncelab_benchmark(scene_bench scene_bench.cpp)
target_link_libraries(scene_bench PRIVATE bouncelab_ui)
bouncelab_benchmark(seek_bench seek_bench.cpp)
bouncelab_benchmark(window_bench window_bench.cpp)
target_link_libraries(window_bench PRIVATE bouncelab_ui)
