add_library(bouncelab_core STATIC)
target_include_directories(bouncelab_core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(bouncelab_core
    PUBLIC fmt::fmt
    PRIVATE Qt6::Core Eigen3::Eigen hwy::hwy TBB::tbb Boost::headers nlohmann_json::nlohmann_json ZLIB::ZLIB)
target_precompile_headers(bouncelab_core PRIVATE <algorithm> <chrono> <cmath> <deque> <functional> <map> <memory>
    <optional> <span> <string> <variant> <vector> <fmt/format.h>)

add_subdirectory(analysis)
add_subdirectory(api)
add_subdirectory(engine)
add_subdirectory(io)
add_subdirectory(math)
add_subdirectory(orbits)
add_subdirectory(measure)
add_subdirectory(recording)
add_subdirectory(solids)
add_subdirectory(systems)
