# What it takes to compile against the core, without waiting for the core to be built.
add_library(bouncelab_core_headers INTERFACE)
target_include_directories(bouncelab_core_headers INTERFACE ${PROJECT_SOURCE_DIR})
target_link_libraries(bouncelab_core_headers INTERFACE fmt::fmt Eigen3::Eigen nlohmann_json::nlohmann_json)
target_compile_definitions(bouncelab_core_headers INTERFACE EIGEN_INITIALIZE_MATRICES_BY_ZERO) # {} is the origin

add_library(bouncelab_core STATIC)
target_link_libraries(bouncelab_core PUBLIC bouncelab_core_headers PRIVATE Qt6::Core hwy::hwy TBB::tbb Boost::headers PNG::PNG)
target_compile_definitions(bouncelab_core PRIVATE QT_NO_KEYWORDS) # oneTBB has a function named emit
# Position-independent code otherwise keeps g++ from inlining any function that a header declares.
target_compile_options(bouncelab_core PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
target_precompile_headers(bouncelab_core PRIVATE <algorithm> <chrono> <cmath> <deque> <functional> <map> <memory>
    <optional> <span> <string> <variant> <vector> <fmt/format.h>)

bouncelab_unit(bouncelab_core systems/*.cpp)
bouncelab_unit(bouncelab_core systems/arena/*.cpp)
bouncelab_unit(bouncelab_core measure/*.cpp)
bouncelab_unit(bouncelab_core instruments/*.cpp orbits/*.cpp)
bouncelab_unit(bouncelab_core run/*.cpp scenario/*.cpp engine/*.cpp)
bouncelab_unit(bouncelab_core format/*.cpp)
# Apart, so that the installed library takes in nothing of the next two.
bouncelab_unit(bouncelab_core import/*.cpp media/*.cpp)
bouncelab_unit(bouncelab_core film/*.cpp)
bouncelab_unit(bouncelab_core sound/*.cpp)
bouncelab_unit(bouncelab_core base/*.cpp math/*.cpp)

# A Highway source includes itself once for each instruction set. A list may be replaced, as tests/extension does.
file(GLOB_RECURSE apart *kernel.cpp catalogue.cpp)
set_source_files_properties(${apart} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(CMAKE_BUILD_TYPE STREQUAL "Debug")
    # Unoptimised and after a precompiled header, g++ 12 rejects the prefetches in Eigen's kernels.
    set_source_files_properties(instruments/bifurcation/drive_map.cpp measure/least_squares.cpp measure/mixed_noise.cpp
        systems/spring/spring_theory.cpp
        PROPERTIES SKIP_PRECOMPILE_HEADERS ON SKIP_UNITY_BUILD_INCLUSION ON)
endif()

if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
    # Half of oneTBB is in its headers, and would seem to race with the half that is not instrumented.
    set_source_files_properties(base/parallel.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
        COMPILE_OPTIONS -fno-sanitize=thread COMPILE_DEFINITIONS BOUNCELAB_THREAD_SANITIZER)
endif()

add_subdirectory(api)
add_subdirectory(decoders)
