target_sources(bouncelab_ui PRIVATE
    video_dialog.cpp
    video_dialog.ui
    video_file.cpp
    video_plan.cpp
    video_recorder.cpp
)
