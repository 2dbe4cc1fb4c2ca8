# Loaded on first need; see core/media/decoders.h.
find_package(PkgConfig REQUIRED)
pkg_check_modules(FFMPEG REQUIRED IMPORTED_TARGET libavformat>=59.27 libavcodec libavutil libswscale libswresample)
pkg_check_modules(WORKBOOKS REQUIRED IMPORTED_TARGET GLOBAL libzip freexl)

add_library(bouncelab_decoders MODULE)
bouncelab_unit(bouncelab_decoders *.cpp)
set_target_properties(bouncelab_decoders PROPERTIES OUTPUT_NAME bouncelab-decoders
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} WINDOWS_EXPORT_ALL_SYMBOLS ON)
target_include_directories(bouncelab_decoders PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(bouncelab_decoders PRIVATE PkgConfig::FFMPEG PkgConfig::WORKBOOKS Qt6::Core)
