target_sources(bouncelab_core PRIVATE catalogue.cpp)
add_subdirectory(elastic)
add_subdirectory(spring)
add_subdirectory(trampoline)
