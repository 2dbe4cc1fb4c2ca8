target_sources(bouncelab_core PRIVATE exponent.cpp statistics.cpp)
