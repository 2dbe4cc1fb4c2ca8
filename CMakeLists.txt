cmake_minimum_required(VERSION 3.22)
project(BounceLab VERSION 0.2.0 DESCRIPTION "A laboratory for things that bounce" LANGUAGES CXX)

option(BOUNCELAB_WERROR "Treat compiler warnings as errors" OFF)
option(BOUNCELAB_TESTS "Build the tests" ON)
option(BOUNCELAB_BENCHMARKS "Build the benchmarks along with the tests" ON)
option(BOUNCELAB_UNITY "Compile in a few large units: a cold build is much faster, and a small edit slower" ON)
option(BOUNCELAB_FUZZ "Link the fuzz targets with libFuzzer; see the preset fuzz" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release)
endif()

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # These settings let ccache reuse objects built with a precompiled header, or in another checkout, and spare it
    # a run of the preprocessor for each file that it does not know.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_DEPEND=1
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${CCACHE_PROGRAM})
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Widgets OpenGLWidgets Charts Svg PrintSupport)
find_package(Eigen3 REQUIRED NO_MODULE) # asked for 3.4, Eigen 5 would refuse
if(Eigen3_VERSION VERSION_LESS 3.4)
    message(FATAL_ERROR "Bounce Lab needs Eigen 3.4 or later, and found ${Eigen3_VERSION}")
endif()
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(fmt REQUIRED)
find_package(PNG 1.6 REQUIRED)

if(WIN32)
    add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN) # Qt's OpenGL headers bring in windows.h
endif()
if(MSVC)
    add_compile_options(/W4 /utf-8 /permissive- /bigobj /fp:precise $<$<BOOL:${BOUNCELAB_WERROR}>:/WX>)
else()
    # A fused multiply-add rounds once, not twice, so results would depend on the instruction set.
    add_compile_options(-ffp-contract=off -fno-math-errno)
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
        -Wnon-virtual-dtor -Woverloaded-virtual -Wno-missing-field-initializers
        $<$<BOOL:${BOUNCELAB_WERROR}>:-Werror>)
endif()

# bouncelab_unit(TARGET PATTERN...) adds every source under these patterns, to be compiled as one unit. A small file
# spends most of its time on standard templates, which a unit instantiates only once. A later call takes sources
# from an earlier one.
function(bouncelab_unit target)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
    target_sources(${target} PRIVATE ${sources})
    string(REGEX REPLACE "^.*[/]([a-z]+)[/][^/]*$" "\\1" group /${ARGV1})
    string(MAKE_C_IDENTIFIER ${group} group) # Ninja reads no dependencies of a file with * in its name
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP unit_${group})
    set_target_properties(${target} PROPERTIES UNITY_BUILD ${BOUNCELAB_UNITY} UNITY_BUILD_MODE GROUP)
endfunction()

# Programs find the module of decoders by their run path. Only its older kind, DT_RPATH, also holds for what Qt loads.
set(CMAKE_BUILD_RPATH ${PROJECT_BINARY_DIR})
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_link_options($<$<STREQUAL:$<TARGET_PROPERTY:TYPE>,EXECUTABLE>:LINKER:--disable-new-dtags>)
endif()

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
add_subdirectory(app/packaging)

if(BOUNCELAB_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
