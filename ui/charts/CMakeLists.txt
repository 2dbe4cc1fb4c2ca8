target_sources(bouncelab_ui PRIVATE
    axis_title.cpp
    chart_canvas.cpp
    chart_heading.cpp
    chart_lines.cpp
    chart_raster.cpp
    chart_readout.cpp
    chart_spec.cpp
    chart_style.cpp
    chart_view.cpp
    colour_bar.cpp
    growth_line.cpp
    mark_layer.cpp
    plot_content.cpp
    run_charts.cpp
    run_names.cpp
)
