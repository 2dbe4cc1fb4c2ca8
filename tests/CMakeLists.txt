find_package(Qt6 6.4 REQUIRED COMPONENTS Test)
# By default this target defines the folder of each test, which would keep them from sharing a precompiled header.
set_target_properties(Qt6::Test PROPERTIES INTERFACE_COMPILE_DEFINITIONS QT_TESTLIB_LIB)

# Helpers for tests of the core. Its precompiled header serves all of them.
add_library(bouncelab_test_support STATIC support/checks.cpp support/reference_case.cpp)
target_link_libraries(bouncelab_test_support PUBLIC bouncelab_core Qt6::Test Eigen3::Eigen hwy::hwy TBB::tbb
    Boost::headers nlohmann_json::nlohmann_json)
target_compile_definitions(bouncelab_test_support PUBLIC BOUNCELAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_dependencies(bouncelab_test_support bouncelab_decoders)
target_precompile_headers(bouncelab_test_support PRIVATE <QTest> <algorithm> <cmath> <random> <fmt/format.h>)

# Made films, for tests and benchmarks.
add_library(bouncelab_made_films STATIC support/film_files.cpp support/film_plan.cpp support/made_film.cpp)
target_link_libraries(bouncelab_made_films PUBLIC bouncelab_core Qt6::Core)
add_dependencies(bouncelab_made_films bouncelab_decoders)

# bouncelab_core_test(NAME SOURCE...) builds and registers one Qt Test program that needs no display.
function(bouncelab_core_test name)
    add_executable(${name} ${ARGN})
    set_target_properties(${name} PROPERTIES AUTOMOC ON)
    target_link_libraries(${name} PRIVATE bouncelab_test_support)
    target_precompile_headers(${name} REUSE_FROM bouncelab_test_support)
    add_test(NAME ${name} COMMAND ${name})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600)
endfunction()

if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_library(plain_clone OBJECT support/plain_clone.cpp)
    add_library(keep_libraries OBJECT support/keep_libraries.cpp)
    if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
        link_libraries(plain_clone)
    elseif(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
        link_libraries(keep_libraries)
    endif()
endif()

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(extension)
add_subdirectory(library)
if(BOUNCELAB_BENCHMARKS)
    add_subdirectory(bench)
endif()
add_subdirectory(fuzz)
