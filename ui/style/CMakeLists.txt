target_sources(bouncelab_ui PRIVATE
    colours.cpp
    focus_ring.cpp
    language.cpp
    theme.cpp
    themed_resources.cpp
)
