add_library(bouncelab_core STATIC)
target_include_directories(bouncelab_core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(bouncelab_core
    PUBLIC fmt::fmt Eigen3::Eigen nlohmann_json::nlohmann_json
    PRIVATE Qt6::Core hwy::hwy TBB::tbb Boost::headers PNG::PNG)
target_compile_definitions(bouncelab_core
    PUBLIC EIGEN_INITIALIZE_MATRICES_BY_ZERO # so that {} is the origin, as for a Point
    PRIVATE QT_NO_KEYWORDS) # oneTBB has a function named emit
target_precompile_headers(bouncelab_core PRIVATE <algorithm> <chrono> <cmath> <deque> <functional> <map> <memory>
    <optional> <span> <string> <variant> <vector> <fmt/format.h>)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/core/api/[^/]*$")
bouncelab_sources(bouncelab_core ${sources})

# A Highway source includes itself once for each instruction set, so it stands alone.
file(GLOB_RECURSE kernels *kernel.cpp)
set_source_files_properties(${kernels} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
    # Half of oneTBB is in its headers, and would seem to race with the half that is not instrumented.
    set_source_files_properties(base/parallel.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON SKIP_PRECOMPILE_HEADERS ON
        COMPILE_OPTIONS -fno-sanitize=thread COMPILE_DEFINITIONS BOUNCELAB_THREAD_SANITIZER)
endif()

add_subdirectory(api)
