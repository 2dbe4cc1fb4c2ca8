# These see only what an outside project sees, so they do without the engine and the tests' support.
add_executable(library_test library_test.cpp)
set_target_properties(library_test PROPERTIES AUTOMOC ON)
target_link_libraries(library_test PRIVATE BounceLab::core Qt6::Test)
target_compile_definitions(library_test PRIVATE BOUNCELAB_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
add_test(NAME library_test COMMAND library_test)

# Built here too, so that the compiler's warnings and the linter see them.
add_executable(library_outsider outsider/every_system.cpp)
target_link_libraries(library_outsider PRIVATE BounceLab::core)
add_executable(library_example ${PROJECT_SOURCE_DIR}/docs/example/drop.cpp)
target_link_libraries(library_example PRIVATE BounceLab::core)
add_dependencies(library_example bouncelab library_outsider) # with this target built, so is all that install_test needs

add_test(NAME install_test COMMAND ${CMAKE_COMMAND}
    -DBUILD=${PROJECT_BINARY_DIR} -DCONFIG=$<CONFIG> -DSCRATCH=${CMAKE_CURRENT_BINARY_DIR}/scratch
    -DGENERATOR=${CMAKE_GENERATOR} -DCOMPILER=${CMAKE_CXX_COMPILER} -DFLAGS=${CMAKE_CXX_FLAGS}
    -DLINKER_FLAGS=${CMAKE_EXE_LINKER_FLAGS} -DNM=${CMAKE_NM} -P ${CMAKE_CURRENT_SOURCE_DIR}/install_test.cmake)
set_tests_properties(library_test install_test PROPERTIES TIMEOUT 600)
if(WIN32)
    set_tests_properties(library_test PROPERTIES
        ENVIRONMENT_MODIFICATION PATH=path_list_prepend:$<TARGET_FILE_DIR:bouncelab_library>)
endif()
