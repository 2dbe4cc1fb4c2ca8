target_sources(bouncelab_ui PRIVATE
    pin_menu.cpp
    start_editor.cpp
    start_tools.cpp
    time_cursor.cpp
    timeline_bar.cpp
)
