target_sources(bouncelab_ui PRIVATE
    analyser.cpp
    bifurcation_form.ui
    doubling_list.cpp
    instrument_charts.cpp
    instrument_panel.cpp
    instrument_panel.ui
    lyapunov_form.ui
    map_form.ui
    poincare_form.ui
    sweep_form.cpp
)
