target_sources(bouncelab_core PRIVATE
    flight.cpp
    floor.cpp
    floor_model.cpp
    floor_motion.cpp
    floor_parameters.cpp
    floor_stage.cpp
    stop_height_advice.cpp
    table_search.cpp
    table_section.cpp
)
