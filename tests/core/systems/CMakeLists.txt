# One folder for each system.
add_subdirectory(elastic)
