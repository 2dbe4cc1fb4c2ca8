target_sources(bouncelab_ui PRIVATE
    arrow_painter.cpp
    camera.cpp
    gl_resources.cpp
    scene_canvas.cpp
    scene_renderer.cpp
    view3d.cpp
)
