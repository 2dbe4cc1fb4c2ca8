bouncelab_core_test(catalogue_test catalogue_test.cpp)
bouncelab_core_test(throws_test throws_test.cpp)

# One folder for each system.
add_subdirectory(elastic)
add_subdirectory(bowl)
add_subdirectory(paddle)
add_subdirectory(floor)
add_subdirectory(sheet)
add_subdirectory(swing)
add_subdirectory(arena)
