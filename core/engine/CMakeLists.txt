target_sources(bouncelab_core PRIVATE
    flight_ledger.cpp
    model.cpp
    parallel.cpp
    parameters.cpp
    simulation.cpp
    start_handle.cpp
)

if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
    # Half of oneTBB is in its headers, and would seem to race with the half that is not instrumented.
    set_source_files_properties(parallel.cpp TARGET_DIRECTORY bouncelab_core PROPERTIES
        SKIP_PRECOMPILE_HEADERS ON COMPILE_OPTIONS -fno-sanitize=thread COMPILE_DEFINITIONS BOUNCELAB_THREAD_SANITIZER)
endif()
