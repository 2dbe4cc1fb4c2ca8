target_sources(bouncelab_ui PRIVATE
    chart_canvas.cpp
    chart_dots.cpp
    chart_heading.cpp
    chart_lines.cpp
    chart_raster.cpp
    chart_spec.cpp
    chart_style.cpp
    chart_view.cpp
    growth_line.cpp
    mark_layer.cpp
    raster_layer.cpp
    run_charts.cpp
    run_names.cpp
)
