target_sources(bouncelab_ui PRIVATE
    frame.cpp
    job_queue.cpp
    player.cpp
    worker.cpp
)
