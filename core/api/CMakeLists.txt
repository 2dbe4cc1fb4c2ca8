# The installed library: a small, lasting interface over the engine, which it holds inside and does not show.
add_library(bouncelab_library SHARED)
bouncelab_unit(bouncelab_library *.cpp)
add_library(BounceLab::core ALIAS bouncelab_library)
set_target_properties(bouncelab_library PROPERTIES
    OUTPUT_NAME bouncelab-core
    EXPORT_NAME core
    SOVERSION 1
    DEFINE_SYMBOL BOUNCELAB_BUILDING_LIBRARY
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
target_compile_features(bouncelab_library INTERFACE cxx_std_17)
target_compile_definitions(bouncelab_library PRIVATE BOUNCELAB_VERSION="${PROJECT_VERSION}")
target_include_directories(bouncelab_library INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(bouncelab_library PRIVATE bouncelab_core Qt6::Core)

# The engine is compiled with visible symbols, so the linker has to hide them.
if(APPLE)
    target_link_options(bouncelab_library PRIVATE LINKER:-exported_symbol,__Z*9bouncelab2v1*)
elseif(UNIX)
    set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    target_link_options(bouncelab_library PRIVATE LINKER:--version-script=${exports})
    set_target_properties(bouncelab_library PROPERTIES LINK_DEPENDS ${exports})
endif()
