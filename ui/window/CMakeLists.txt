target_sources(bouncelab_ui PRIVATE
    actions.cpp
    banner.cpp
    chart_panel.cpp
    file_menu.cpp
    help_menu.cpp
    main_window.cpp
    panel.cpp
    panel_memory.cpp
    panel_places.cpp
    projector_mode.cpp
    run_menu.cpp
    run_panels.cpp
    run_status.cpp
    scene_area.cpp
    tool_buttons.cpp
)
