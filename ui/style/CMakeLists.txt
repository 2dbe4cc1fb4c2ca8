target_sources(bouncelab_ui PRIVATE
    colours.cpp
    elision.cpp
    focus_ring.cpp
    language.cpp
    theme.cpp
    themed_resources.cpp
)
