target_sources(bouncelab_core PRIVATE
    csv.cpp
    files.cpp
    interrupts.cpp
    json_reader.cpp
    letter_case.cpp
    numbers.cpp
    png_text.cpp
    scenario.cpp
    scenario_format.cpp
    scenario_reader.cpp
    scenario_writer.cpp
    text_decoding.cpp
    translation.cpp
    window_state.cpp
)
