target_sources(bouncelab_core PRIVATE
    numbers.cpp
)
