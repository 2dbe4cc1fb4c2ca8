add_library(bouncelab_window_support STATIC support/window_driver.cpp)
target_link_libraries(bouncelab_window_support PUBLIC bouncelab_ui bouncelab_test_support)
target_precompile_headers(bouncelab_window_support PRIVATE <QAction> <QApplication> <QChartView> <QLabel>
    <QLineEdit> <QMainWindow> <QMenu> <QMessageBox> <QSignalSpy> <QTest> <algorithm> <deque> <fmt/format.h>)

find_program(XVFB_RUN xvfb-run)

# bouncelab_window_test(NAME SOURCE...) builds and registers a Qt Test program that opens real windows.
# Each gets a virtual display of its own, so that tests in parallel do not take each other's focus.
function(bouncelab_window_test name)
    add_executable(${name} ${ARGN})
    set_target_properties(${name} PROPERTIES AUTOMOC ON)
    target_link_libraries(${name} PRIVATE bouncelab_window_support)
    target_precompile_headers(${name} REUSE_FROM bouncelab_window_support)
    if(XVFB_RUN)
        get_property(earlier DIRECTORY PROPERTY TESTS)
        list(LENGTH earlier count)
        math(EXPR display "200 + 10 * ${count}")
        add_test(NAME ${name} COMMAND ${XVFB_RUN} -n ${display} -a -s "-screen 0 1920x1200x24" $<TARGET_FILE:${name}>)
        set_tests_properties(${name} PROPERTIES TIMEOUT 600
            ENVIRONMENT "QT_QPA_PLATFORM=xcb;QT_QPA_PLATFORMTHEME=;QTEST_DISABLE_STACK_DUMP=1")
    else()
        add_test(NAME ${name} COMMAND ${name})
    endif()
endfunction()

bouncelab_window_test(access_test access_test.cpp)
bouncelab_window_test(editing_test editing_test.cpp)
bouncelab_window_test(explore_test explore_test.cpp)
bouncelab_window_test(export_test export_test.cpp)
bouncelab_window_test(gallery_test gallery_test.cpp)
bouncelab_window_test(instruments_test instruments_test.cpp)
bouncelab_window_test(publish_test publish_test.cpp)
bouncelab_window_test(video_test video_test.cpp)
bouncelab_window_test(chart_drawing_test chart_drawing_test.cpp)
bouncelab_window_test(traceable_export_test traceable_export_test.cpp)
bouncelab_window_test(orbit_tool_test orbit_tool_test.cpp)
bouncelab_window_test(playback_test playback_test.cpp)
bouncelab_window_test(scene_test scene_test.cpp)
bouncelab_window_test(measure_test measure_test.cpp)
bouncelab_window_test(stress_test stress_test.cpp)
bouncelab_window_test(users_text_test users_text_test.cpp)
if(UNIX)
    bouncelab_window_test(window_files_test window_files_test.cpp)
endif()

# All its seeds share Qt Test's limit for one function, which a sanitizer on a busy machine would pass.
set_property(TEST stress_test APPEND PROPERTY ENVIRONMENT QTEST_FUNCTION_TIMEOUT=1800000)
set_tests_properties(stress_test PROPERTIES TIMEOUT 1800)
