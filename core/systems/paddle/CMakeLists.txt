target_sources(bouncelab_core PRIVATE
    impact_log.cpp
    impact_section.cpp
    paddle_model.cpp
    paddle_parameters.cpp
    paddle_run.cpp
    paddle_stage.cpp
    setup.cpp
    slack_tether.cpp
    tether_tension.cpp
)
