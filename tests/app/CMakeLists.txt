# bouncelab_command_test(NAME SOURCE...) is a Qt Test program that starts the built bouncelab.
function(bouncelab_command_test name)
    bouncelab_core_test(${name} ${ARGN})
    add_dependencies(${name} bouncelab)
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "BOUNCELAB_PROGRAM=$<TARGET_FILE:bouncelab>")
endfunction()

bouncelab_command_test(run_command_test run_command_test.cpp)
bouncelab_command_test(analyze_command_test analyze_command_test.cpp)
bouncelab_command_test(fit_command_test fit_command_test.cpp)
bouncelab_command_test(man_page_test man_page_test.cpp)
if(UNIX)
    bouncelab_command_test(command_files_test command_files_test.cpp)
endif()
