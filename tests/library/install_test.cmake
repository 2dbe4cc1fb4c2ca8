# Installs the build, moves the prefix, and uses what is there as an outsider would.
cmake_minimum_required(VERSION 3.22)

function(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${SCRATCH} RESULT_VARIABLE status
        OUTPUT_VARIABLE output ERROR_VARIABLE errors)
    if(NOT status EQUAL 0)
        message(FATAL_ERROR "${ARGN}\nended with ${status}:\n${output}${errors}")
    endif()
    set(output "${output}" PARENT_SCOPE)
endfunction()

function(expect what found wanted)
    if(NOT found STREQUAL wanted)
        message(FATAL_ERROR "${what}: found\n${found}\nin place of\n${wanted}")
    endif()
endfunction()

file(REMOVE_RECURSE ${SCRATCH})
file(MAKE_DIRECTORY ${SCRATCH})
unset(ENV{DESTDIR})
set(prefix "${SCRATCH}/moved here")
run(${CMAKE_COMMAND} --install ${BUILD} --config ${CONFIG} --prefix ${SCRATCH}/first)
file(RENAME ${SCRATCH}/first ${prefix})
if(CMAKE_HOST_WIN32)
    set(ENV{PATH} "${prefix}/bin;$ENV{PATH}")
endif()

# Whatever shows here is promised for good.
file(GLOB_RECURSE headers RELATIVE ${prefix}/include ${prefix}/include/*)
expect("The headers" "${headers}" bouncelab/bouncelab.h)
file(STRINGS ${prefix}/include/${headers} foreign REGEX "#include")
list(FILTER foreign EXCLUDE REGEX "^#include <[a-z_]+>$")
expect("Headers from outside the standard library" "${foreign}" "")
if(CMAKE_HOST_SYSTEM_NAME STREQUAL Linux)
    file(GLOB_RECURSE library ${prefix}/*/libbouncelab-core.so)
    run(${NM} --dynamic --defined-only --demangle ${library})
    string(REGEX REPLACE "[0-9a-f]+ . ([a-z ]+ for )?bouncelab::v1::[^\n]*\n" "" others "${output}")
    expect("Symbols from outside the interface" "${others}" "")
endif()

function(build_against_prefix source binary)
    string(TOUPPER ${CONFIG} config)
    run(${CMAKE_COMMAND} -S ${source} -B ${binary} -G ${GENERATOR} -DCMAKE_BUILD_TYPE=${CONFIG}
        -DCMAKE_PREFIX_PATH=${prefix} -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_CXX_FLAGS=${FLAGS}
        -DCMAKE_EXE_LINKER_FLAGS=${LINKER_FLAGS} -DCMAKE_RUNTIME_OUTPUT_DIRECTORY_${config}=${SCRATCH})
    load_cache(${SCRATCH}/${binary} READ_WITH_PREFIX found_ BounceLab_DIR)
    cmake_path(IS_PREFIX prefix "${found_BounceLab_DIR}" ours)
    expect("Whether the package was found in the moved prefix" ${ours} ON)
    run(${CMAKE_COMMAND} --build ${binary} --config ${CONFIG})
endfunction()

# The two balls close a gap of 0.3 m at 1 m/s, and each has an event.
build_against_prefix(${CMAKE_CURRENT_LIST_DIR}/outsider outsider)
run(${SCRATCH}/every_system)
foreach(wanted bowl floor trampoline spring paddle sheet swing arena "collide@0.300 collide@0.300")
    if(NOT output MATCHES "${wanted} ")
        message(FATAL_ERROR "The installed library ran\n${output}\nand not ${wanted}")
    endif()
endforeach()

set(example ${prefix}/share/doc/bouncelab/docs/example)
build_against_prefix(${example} example)

# Bounce n leaves at eⁿ·√(2gh), and the next comes twice that over g later. The energy is then e²ⁿ·gh.
run(${SCRATCH}/drop)
set(theory [[
bounce at 0.638551 s, leaving at 5.011347 m/s
bounce at 1.660232 s, leaving at 4.009078 m/s
bounce at 2.477577 s, leaving at 3.207262 m/s
energy at 3 s: 5.143265 J/kg
]])
expect("The example's output" "${output}" "${theory}")

file(READ ${example}/../library.md page)
file(READ ${example}/drop.cpp source)
foreach(shown source theory)
    string(FIND "${page}" "${${shown}}" at)
    if(at EQUAL -1)
        message(FATAL_ERROR "library.md does not show:\n${${shown}}")
    endif()
endforeach()

# From 5 m at e = 0.7, the rebound 5·0.49ⁿ m first falls below the stop height of 0.01 m at n = 9.
run(${prefix}/bin/bouncelab run ${prefix}/share/bouncelab/presets/30-tennis-ball.bounce --chart height=h.svg)
string(JSON events GET "${output}" events)
expect("The tennis ball's impacts" ${events} 9)
file(STRINGS ${SCRATCH}/h.svg opening REGEX "^<svg" LIMIT_COUNT 1)
if(NOT opening)
    message(FATAL_ERROR "The chart is no SVG")
endif()

# The decoders are found in the moved prefix, and nothing else waits for them at its start.
run(${prefix}/bin/bouncelab fit ${CMAKE_CURRENT_LIST_DIR}/../data/measurements/plain.mp4)
string(JSON restitution GET "${output}" restitution)
if(restitution LESS 0.745 OR restitution GREATER 0.755)
    message(FATAL_ERROR "The film's restitution is ${restitution}, and not 0.75")
endif()
if(CMAKE_HOST_SYSTEM_NAME STREQUAL Linux)
    run(ldd ${library} ${prefix}/bin/bouncelab)
    string(REGEX MATCHALL "lib(avformat|avcodec|zip|freexl)[.]so" linked "${output}")
    expect("Decoders that are loaded at the start" "${linked}" "")
endif()

file(REMOVE_RECURSE ${SCRATCH})
