add_executable(bouncelab
    analyze_command.cpp
    analyze_options.cpp
    chart_orders.cpp
    command_line.cpp
    fit_command.cpp
    fit_summary.cpp
    idle_settings.cpp
    json_summary.cpp
    main.cpp
    progress.cpp
    run_command.cpp
    run_files.cpp
    run_summary.cpp
    standard_streams.cpp
    window_command.cpp
)
set_target_properties(bouncelab PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(bouncelab PRIVATE bouncelab_ui)
target_compile_definitions(bouncelab PRIVATE BOUNCELAB_VERSION="${PROJECT_VERSION}")
target_precompile_headers(bouncelab REUSE_FROM bouncelab_ui)
