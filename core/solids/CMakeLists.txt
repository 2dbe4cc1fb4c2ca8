target_sources(bouncelab_core PRIVATE bezier_patch.cpp helix.cpp membrane.cpp mesh.cpp)
