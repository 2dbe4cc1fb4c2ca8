add_library(bouncelab_ui STATIC)
set_target_properties(bouncelab_ui PROPERTIES AUTOMOC ON AUTOUIC ON)
target_link_libraries(bouncelab_ui PUBLIC bouncelab_core Qt6::Widgets Qt6::OpenGLWidgets Qt6::Charts Qt6::Svg)
target_precompile_headers(bouncelab_ui PRIVATE <QAction> <QApplication> <QChartView> <QDockWidget> <QLabel>
    <QLayout> <QLineEdit> <QMainWindow> <QMenu> <QMouseEvent> <QPainter> <QTimer> <QUndoStack> <algorithm>
    <cmath> <deque> <functional> <map> <span> <variant>)

target_sources(bouncelab_ui PRIVATE
    charts/chart_canvas.cpp
    charts/chart_dots.cpp
    charts/chart_heading.cpp
    charts/chart_lines.cpp
    charts/chart_raster.cpp
    charts/chart_spec.cpp
    charts/chart_style.cpp
    charts/chart_view.cpp
    charts/mark_layer.cpp
    charts/raster_layer.cpp
    charts/run_charts.cpp
    charts/run_names.cpp
    document/document.cpp
    document/presets.cpp
    document/recovery.cpp
    explore/pin_menu.cpp
    explore/start_editor.cpp
    explore/start_tools.cpp
    explore/time_cursor.cpp
    explore/timeline_bar.cpp
    export/dialog_parts.cpp
    export/export_dialog.cpp
    export/export_dialog.ui
    export/figure.cpp
    export/file_dialogs.cpp
    export/messages.cpp
    export/picture_files.cpp
    export/publisher.cpp
    export/table_export.cpp
    forms/about_editor.cpp
    forms/bowl_form.ui
    forms/floor_form.ui
    forms/paddle_form.ui
    forms/spring_form.ui
    forms/trampoline_form.ui
    forms/form_binder.cpp
    forms/number_field.cpp
    forms/parameter_field.cpp
    forms/parameter_panel.cpp
    forms/parameter_slider.cpp
    forms/run_form.ui
    forms/system_forms.cpp
    gallery/card_delegate.cpp
    gallery/gallery.cpp
    gallery/gallery_form.ui
    gallery/snapshot.cpp
    gallery/thumbnail.cpp
    graphics/arrow_keys.cpp
    graphics/clipping.cpp
    graphics/ticks.cpp
    instruments/analyser.cpp
    instruments/bifurcation_form.ui
    instruments/instrument_charts.cpp
    instruments/instrument_panel.cpp
    instruments/instrument_panel.ui
    instruments/lyapunov_form.ui
    instruments/map_form.ui
    instruments/poincare_form.ui
    instruments/sweep_form.cpp
    measure/fit_panel.cpp
    measure/fit_panel.ui
    measure/import_dialog.cpp
    measure/import_dialog.ui
    measure/measure_charts.cpp
    measure/measure_menu.cpp
    measure/option_fields.cpp
    orbits/orbit_form.ui
    orbits/orbit_painter.cpp
    orbits/orbit_panel.cpp
    orbits/orbit_text.cpp
    orbits/orbit_tool.cpp
    playback/frame.cpp
    playback/job_queue.cpp
    playback/player.cpp
    playback/worker.cpp
    scene3d/arrow_painter.cpp
    scene3d/camera.cpp
    scene3d/gl_resources.cpp
    scene3d/scene_canvas.cpp
    scene3d/scene_renderer.cpp
    scene3d/view3d.cpp
    style/colours.cpp
    style/focus_ring.cpp
    style/language.cpp
    style/theme.cpp
    style/themed_resources.cpp
    tables/bounce_table.cpp
    video/video_dialog.cpp
    video/video_dialog.ui
    video/video_file.cpp
    video/video_plan.cpp
    video/video_recorder.cpp
    view2d/annotations.cpp
    view2d/ball_painter.cpp
    view2d/magnifier.cpp
    view2d/shape_painter.cpp
    view2d/view2d.cpp
    window/actions.cpp
    window/banner.cpp
    window/chart_panel.cpp
    window/file_menu.cpp
    window/help_menu.cpp
    window/main_window.cpp
    window/panel.cpp
    window/projector_mode.cpp
    window/run_menu.cpp
    window/run_panels.cpp
    window/run_status.cpp
    window/scene_area.cpp
    window/tool_buttons.cpp
)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE resource_files CONFIGURE_DEPENDS ${resources}/*)
qt_add_resources(bouncelab_ui resources PREFIX / BASE ${resources} FILES ${resource_files})
