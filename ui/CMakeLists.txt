add_library(bouncelab_ui STATIC)
set_target_properties(bouncelab_ui PROPERTIES AUTOMOC ON )
target_link_libraries(bouncelab_ui PUBLIC bouncelab_core_headers Qt6::Widgets Qt6::OpenGLWidgets Qt6::Charts Qt6::Svg Qt6::PrintSupport
    INTERFACE bouncelab_core)
target_precompile_headers(bouncelab_ui PRIVATE <QAction> <QApplication> <QGraphicsView> <QDockWidget> <QLabel>
    <QLayout> <QLineEdit> <QMainWindow> <QMenu> <QMouseEvent> <QPainter> <QTimer> <QUndoStack> <algorithm>
    <cmath> <deque> <functional> <map> <span> <variant>)

bouncelab_unit(bouncelab_ui tools/*.cpp workbench/*.cpp window/*.cpp)
bouncelab_unit(bouncelab_ui views/*.cpp export/*.cpp widgets/*.cpp document/*.cpp forms/*.cpp)
bouncelab_unit(bouncelab_ui tools/measure/*.cpp)
bouncelab_unit(bouncelab_ui tools/aids/*.cpp tools/lesson/*.cpp)
bouncelab_unit(bouncelab_ui tools/instruments/*.cpp)
bouncelab_unit(bouncelab_ui tools/arena/*.cpp)
bouncelab_unit(bouncelab_ui tools/arena/geometry/*.cpp)

# bouncelab_forms(TARGET FORM...) makes the header of each Designer form.
function(bouncelab_forms target)
    qt_wrap_ui(headers ${ARGN})
    set_source_files_properties(${headers} PROPERTIES SKIP_AUTOGEN ON)
    target_sources(${target} PRIVATE ${headers})
    target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

# bouncelab_system_forms(TARGET FORM...) gives each system its form: NAME_form.ui, whose class is NameForm.
function(bouncelab_system_forms target)
    foreach(form IN LISTS ARGN)
        cmake_path(GET form STEM stem)
        string(REGEX REPLACE "_form$" "" name ${stem})
        file(STRINGS ${form} class REGEX "<class>" LIMIT_COUNT 1)
        string(REGEX REPLACE " *</?class>" "" class "${class}")
        string(APPEND includes "#include \"ui_${stem}.h\"\n")
        string(APPEND entries "\n        {\"${name}\", [](QWidget& form) { Ui::${class}().setupUi(&form); }},")
    endforeach()
    configure_file(${PROJECT_SOURCE_DIR}/ui/forms/system_forms.cpp.in system_forms.cpp @ONLY)
    target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/system_forms.cpp)
endfunction()

file(GLOB_RECURSE forms CONFIGURE_DEPENDS *.ui)
bouncelab_forms(bouncelab_ui ${forms})
file(GLOB system_forms forms/systems/*.ui)
bouncelab_system_forms(bouncelab_ui ${system_forms})

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB_RECURSE resource_files CONFIGURE_DEPENDS ${resources}/*)
qt_add_resources(bouncelab_ui resources PREFIX / BASE ${resources} FILES ${resource_files})
