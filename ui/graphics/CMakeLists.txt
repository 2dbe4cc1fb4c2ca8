target_sources(bouncelab_ui PRIVATE
    arrow_keys.cpp
    clipping.cpp
    ticks.cpp
)
