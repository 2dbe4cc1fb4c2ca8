target_sources(bouncelab_core PRIVATE
    body_recorder.cpp
    curve.cpp
    growth_fit.cpp
    pair_recorder.cpp
    recording.cpp
    run.cpp
)
