# The program with more in its lists: the system of docs/adding-a-system.md, one of many bodies, and an instrument.
# These objects stand in for the libraries' own lists, and nothing else is compiled again.
set(page ${PROJECT_SOURCE_DIR}/docs/adding-a-system.md)
set(made ${CMAKE_CURRENT_BINARY_DIR})

function(write_if_changed file text)
    file(WRITE ${file}.new "${text}")
    file(COPY_FILE ${file}.new ${file} ONLY_IF_DIFFERENT)
endfunction()

function(read_source file variable)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
    file(READ ${file} text)
    set(${variable} "${text}" PARENT_SCOPE)
endfunction()

read_source(${page} manual)
foreach(language cpp xml json text)
    string(REGEX MATCH "```${language}\n([^`]*)```" block "${manual}")
    set(${language} "${CMAKE_MATCH_1}")
endforeach()
write_if_changed(${made}/shuttle_model.cpp "${cpp}")
write_if_changed(${made}/shuttle_form.ui "${xml}")
write_if_changed(${made}/70-shuttle.bounce "${json}")

read_source(${PROJECT_SOURCE_DIR}/core/systems/catalogue.cpp list)
string(REPLACE "// clang-format on" "${text}BOUNCELAB_SYSTEM(beads)," list "${list}")
write_if_changed(${made}/systems.cpp "${list}")
read_source(${PROJECT_SOURCE_DIR}/core/instruments/catalogue.cpp list)
string(REPLACE "// clang-format on" "BOUNCELAB_INSTRUMENT(flashgun)," list "${list}")
write_if_changed(${made}/instruments.cpp "${list}")

add_library(extensions OBJECT beads.cpp flashgun.cpp ${made}/shuttle_model.cpp ${made}/systems.cpp ${made}/instruments.cpp)
target_link_libraries(extensions PUBLIC bouncelab_ui)
target_precompile_headers(extensions REUSE_FROM bouncelab_ui)
set(own_forms ${made}/shuttle_form.ui ${CMAKE_CURRENT_SOURCE_DIR}/beads_form.ui)
file(GLOB system_forms ${PROJECT_SOURCE_DIR}/ui/forms/systems/*.ui)
bouncelab_forms(extensions ${system_forms} ${own_forms})
bouncelab_system_forms(extensions ${system_forms} ${own_forms})
qt_add_resources(extensions more_presets PREFIX /presets BASE ${made} FILES ${made}/70-shuttle.bounce)

add_executable(extended_bouncelab $<TARGET_OBJECTS:bouncelab>)
target_link_libraries(extended_bouncelab PRIVATE extensions)

bouncelab_window_test(extension_test extension_test.cpp)
target_link_libraries(extension_test PRIVATE extensions)
add_dependencies(extension_test extended_bouncelab)
set_property(TEST extension_test APPEND PROPERTY ENVIRONMENT BOUNCELAB_PROGRAM=$<TARGET_FILE:extended_bouncelab>)
