target_sources(bouncelab_core PRIVATE
    elastic_arrows.cpp
    elastic_body.cpp
    elastic_model.cpp
    elastic_parameters.cpp
    shortcuts.cpp
)
