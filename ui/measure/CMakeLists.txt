target_sources(bouncelab_ui PRIVATE
    fit_panel.cpp
    fit_panel.ui
    fit_report.cpp
    import_dialog.cpp
    import_dialog.ui
    measure_charts.cpp
    measure_menu.cpp
    option_fields.cpp
)
