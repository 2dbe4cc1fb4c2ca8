target_sources(bouncelab_core PRIVATE bounce_table.cpp elastic_body.cpp elastic_model.cpp
    elastic_parameters.cpp motion.cpp oscillator.cpp shortcuts.cpp side_view.cpp)
