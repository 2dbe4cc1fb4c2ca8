target_sources(bouncelab_core PRIVATE
    bounce_table.cpp
    motion.cpp
    oscillator.cpp
    side_view.cpp
    survey.cpp
    vertical_parameters.cpp
)
