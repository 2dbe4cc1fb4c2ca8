target_sources(bouncelab_core PRIVATE
    model.cpp
    parameters.cpp
    simulation.cpp
    start_handle.cpp
)
