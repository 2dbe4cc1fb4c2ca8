target_sources(bouncelab_core PRIVATE catalogue.cpp)
