target_sources(bouncelab_ui PRIVATE
    companion.cpp
    dialog_parts.cpp
    export_dialog.cpp
    export_dialog.ui
    figure.cpp
    file_dialogs.cpp
    messages.cpp
    picture_files.cpp
    publisher.cpp
    table_export.cpp
    whole_run.cpp
)
