# tilefire_embed(target header files...) compiles text files into a target. The file name.cl becomes the string
# `const char embedded_name_cl[]`, which the generated `header` declares.

if(CMAKE_SCRIPT_MODE_FILE)
    set(source "")
    foreach(file IN LISTS INPUTS)
        cmake_path(GET file FILENAME name)
        string(MAKE_C_IDENTIFIER "embedded_${name}" symbol)
        file(READ "${file}" bytes HEX)
        string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
        string(APPEND source "const char ${symbol}[] = {${bytes} 0};\n")
    endforeach()
    file(WRITE "${OUTPUT}" "${source}")
    return()
endif()

function(tilefire_embed target header)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/generated")
    set(declarations "#pragma once\n")
    foreach(file IN LISTS ARGN)
        cmake_path(GET file FILENAME name)
        string(MAKE_C_IDENTIFIER "embedded_${name}" symbol)
        string(APPEND declarations "extern const char ${symbol}[];\n")
    endforeach()
    file(CONFIGURE OUTPUT "${folder}/${header}" CONTENT "${declarations}")

    cmake_path(REPLACE_EXTENSION header .c OUTPUT_VARIABLE source)
    add_custom_command(
        OUTPUT "${folder}/${source}"
        COMMAND ${CMAKE_COMMAND} "-DINPUTS=${ARGN}" "-DOUTPUT=${folder}/${source}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        DEPENDS ${ARGN} "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        VERBATIM)
    target_sources(${target} PRIVATE "${folder}/${source}")
    target_include_directories(${target} PUBLIC "${folder}")
endfunction()
