target_sources(bouncelab_core PRIVATE
    analysis.cpp
    analysis_run.cpp
    bifurcation.cpp
    chaos_map.cpp
    growth.cpp
    lyapunov.cpp
    orbit.cpp
    period_doubling.cpp
    poincare.cpp
    refusal.cpp
    seeder.cpp
    settings.cpp
    sweep.cpp
    sweep_probe.cpp
)
