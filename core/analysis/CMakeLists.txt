target_sources(bouncelab_core PRIVATE
    analysis.cpp
    analysis_run.cpp
    bifurcation.cpp
    chaos_map.cpp
    following.cpp
    growth.cpp
    lyapunov.cpp
    period_doubling.cpp
    poincare.cpp
    refusal.cpp
    seeder.cpp
    settings.cpp
    sweep.cpp
    sweep_probe.cpp
)
