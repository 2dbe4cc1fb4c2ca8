target_sources(bouncelab_core PRIVATE
    body_recorder.cpp
    curve.cpp
    growth_fit.cpp
    impact_search.cpp
    pace_watch.cpp
    pair_recorder.cpp
    recording.cpp
    run.cpp
    timeline.cpp
    trust_recorder.cpp
)
