# The reader of labels is built again here, to spare the fuzzers the rest of the window.
add_library(bouncelab_fuzz_targets STATIC label_target.cpp picture_target.cpp promises.cpp reshape.cpp scenario_target.cpp
    table_target.cpp workbook_target.cpp ${PROJECT_SOURCE_DIR}/ui/widgets/drawing/marked_text.cpp)
target_link_libraries(bouncelab_fuzz_targets PUBLIC bouncelab_core Qt6::Core PRIVATE Qt6::Gui PkgConfig::WORKBOOKS)
add_dependencies(bouncelab_fuzz_targets bouncelab_decoders)
target_compile_definitions(bouncelab_fuzz_targets PRIVATE BOUNCELAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

bouncelab_core_test(mutation_test mutation_test.cpp)
target_link_libraries(mutation_test PRIVATE bouncelab_fuzz_targets)

add_custom_target(fuzzers)
foreach(name IN ITEMS label picture scenario table workbook)
    if(BOUNCELAB_FUZZ)
        add_executable(${name}_fuzzer libfuzzer_entry.cpp)
        target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
        set_target_properties(${name}_fuzzer PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    else()
        # Without libFuzzer there is no main, but the entry points are still compiled and linted.
        add_library(${name}_fuzzer OBJECT libfuzzer_entry.cpp)
    endif()
    target_link_libraries(${name}_fuzzer PRIVATE bouncelab_fuzz_targets)
    target_compile_definitions(${name}_fuzzer PRIVATE BOUNCELAB_FUZZ_TARGET=${name}Target
        BOUNCELAB_CORPUS_DIR="${PROJECT_BINARY_DIR}/corpus")
    add_dependencies(fuzzers ${name}_fuzzer)
endforeach()

if(BOUNCELAB_FUZZ)
    # A reader never starts a simulation or draws one, so that code is built quickly and not watched.
    get_target_property(unread bouncelab_core SOURCES)
    list(FILTER unread EXCLUDE REGEX "/core/(base|engine|format|import|measure|scenario)/|(_instrument|setup|_model|_parameters|_table)\\.cpp$")
    set_source_files_properties(${unread} TARGET_DIRECTORY bouncelab_core
        PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS "-O0;-g0;-fno-sanitize=all")
    # Eigen checks its own indices, and tracing it would take most of the time.
    set_source_files_properties(${PROJECT_SOURCE_DIR}/core/measure/least_squares.cpp TARGET_DIRECTORY bouncelab_core
        PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS "-g0;-fno-sanitize=all")
    # The inner loops of a fit are checked but not traced: they tell the fuzzer nothing, and slow it down.
    set_source_files_properties(${PROJECT_SOURCE_DIR}/core/measure/bounce_path.cpp
        ${PROJECT_SOURCE_DIR}/core/measure/curve_fit.cpp ${PROJECT_SOURCE_DIR}/core/measure/series.cpp TARGET_DIRECTORY bouncelab_core
        PROPERTIES SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS "-fno-sanitize=fuzzer-no-link")
endif()
