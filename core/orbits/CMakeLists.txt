target_sources(bouncelab_core PRIVATE
    cycle_solver.cpp
    orbit_choice.cpp
    orbit_finder.cpp
)
