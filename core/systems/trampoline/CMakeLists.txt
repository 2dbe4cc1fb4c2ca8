target_sources(bouncelab_core PRIVATE
    trampoline_frame.cpp
    trampoline_model.cpp
    trampoline_motion.cpp
    trampoline_stage.cpp
)
