target_sources(bouncelab_core PRIVATE
    bowl_model.cpp
    bowl_stage.cpp
    double_ensemble.cpp
    drop_map.cpp
    ensemble.cpp
    growth_kernel.cpp
    kernel.cpp
    long_ensemble.cpp
    impact_map.cpp
    orbits.cpp
    parameter_table.cpp
    remedies.cpp
    section.cpp
    setup.cpp
    tangent_flow.cpp
)
