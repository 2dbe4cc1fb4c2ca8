target_sources(bouncelab_core PRIVATE
    csv.cpp
    files.cpp
    json_reader.cpp
    numbers.cpp
    png_text.cpp
    scenario.cpp
    scenario_file.cpp
    translation.cpp
)
