target_sources(bouncelab_core PRIVATE
    csv.cpp
    files.cpp
    json_reader.cpp
    numbers.cpp
    scenario.cpp
    scenario_file.cpp
)
