bouncelab_core_test(numbers_test io/numbers_test.cpp)
bouncelab_core_test(orbits_test orbits/orbits_test.cpp)
bouncelab_core_test(png_text_test io/png_text_test.cpp)
bouncelab_core_test(recording_test recording/recording_test.cpp)
bouncelab_core_test(scenario_file_test io/scenario_file_test.cpp)
bouncelab_core_test(numerics_test math/numerics_test.cpp)
bouncelab_core_test(solids_test solids/solids_test.cpp)

add_subdirectory(systems)
