target_sources(bouncelab_ui PRIVATE
    document.cpp
    presets.cpp
    recovery.cpp
)
