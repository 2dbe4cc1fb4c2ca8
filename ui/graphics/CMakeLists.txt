target_sources(bouncelab_ui PRIVATE
    arrow_keys.cpp
    clipping.cpp
    slow_work.cpp
    strokes.cpp
    ticks.cpp
)
