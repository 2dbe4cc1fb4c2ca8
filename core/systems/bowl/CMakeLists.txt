target_sources(bouncelab_core PRIVATE
    bowl_model.cpp
    bowl_stage.cpp
    double_ensemble.cpp
    ensemble.cpp
    parameter_table.cpp
    setup.cpp
)
