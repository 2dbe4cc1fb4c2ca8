target_sources(bouncelab_ui PRIVATE
    bounce_table.cpp
)
