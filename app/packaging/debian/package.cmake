# The Debian package, which "./dev package" makes.
set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_NAME bouncelab)
set(CPACK_PACKAGE_CONTACT "The Bounce Lab project" CACHE STRING "The package's maintainer, as Name <address>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "laboratory for things that bounce")
set(CPACK_PACKAGE_DESCRIPTION [[
Bounce Lab simulates balls in a bowl, a ball on a floor, a trampoline, a
spring, a paddle ball, a rippling membrane, a swinging spring and walls that
you draw, for teaching physics and for studying chaos. It draws Poincare
sections, Lyapunov exponents and bifurcation diagrams, fits measured bounces,
and exports charts and videos.

This package holds the program, its presets and manual, and a C++ library.]])
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/stage.cmake)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded at run time, which shlibdeps cannot see: a font, the OpenGL driver, and Qt's platform plugins.
# Debian 12 has xcb and offscreen in libqt6gui6, other releases in qt6-qpa-plugins. No SVG plugin is used.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-dejavu-core, hicolor-icon-theme, libgl1, libgl1-mesa-dri, qt6-qpa-plugins")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, shared-mime-info")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "qt6-translations-l10n, qt6-wayland")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
