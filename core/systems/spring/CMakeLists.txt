target_sources(bouncelab_core PRIVATE
    cubic_spring.cpp
    linear_spring.cpp
    spring_model.cpp
    spring_parameters.cpp
    spring_stage.cpp
    stroboscopic_section.cpp
)
