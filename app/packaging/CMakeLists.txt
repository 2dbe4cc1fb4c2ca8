# What "cmake --install" puts where. Nothing installed names the prefix, so the tree can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(data ${CMAKE_INSTALL_DATADIR})
set(manual ${CMAKE_INSTALL_DATAROOTDIR}/doc/bouncelab)
set(resources ${PROJECT_SOURCE_DIR}/resources)

# A Qt from outside the system's folders must still be found.
set_target_properties(bouncelab bouncelab_library PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

if(MSVC)
    target_sources(bouncelab PRIVATE windows.manifest)
elseif(WIN32)
    target_sources(bouncelab PRIVATE windows.rc)
endif()

install(TARGETS bouncelab)
install(DIRECTORY ${resources}/presets ${resources}/samples DESTINATION ${data}/bouncelab)
install(FILES ${PROJECT_SOURCE_DIR}/README.md DESTINATION ${manual})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${manual} PATTERN build* EXCLUDE)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/BounceLab)
install(TARGETS bouncelab_library EXPORT BounceLab INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/core/api/include/ TYPE INCLUDE)
install(EXPORT BounceLab NAMESPACE BounceLab:: FILE BounceLabConfig.cmake DESTINATION ${package})
write_basic_package_version_file(BounceLabConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/BounceLabConfigVersion.cmake DESTINATION ${package})

if(UNIX)
    configure_file(bouncelab.1.in bouncelab.1 @ONLY)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/bouncelab.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()

if(UNIX AND NOT APPLE)
    install(FILES bouncelab.desktop DESTINATION ${data}/applications)
    install(FILES bouncelab.metainfo.xml DESTINATION ${data}/metainfo)
    install(FILES bouncelab.mime.xml DESTINATION ${data}/mime/packages RENAME bouncelab.xml)
    install(FILES ${resources}/icons/bouncelab.svg DESTINATION ${data}/icons/hicolor/scalable/apps)
    # For desktops that draw no SVG. Each is "rsvg-convert --width SIDE" of the icon above.
    foreach(side 48 128)
        install(FILES icon-${side}.png DESTINATION ${data}/icons/hicolor/${side}x${side}/apps RENAME bouncelab.png)
    endforeach()
    include(debian/package.cmake)
endif()
