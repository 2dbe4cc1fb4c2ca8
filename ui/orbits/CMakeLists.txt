target_sources(bouncelab_ui PRIVATE
    orbit_form.ui
    orbit_painter.cpp
    orbit_panel.cpp
    orbit_text.cpp
    orbit_tool.cpp
)
