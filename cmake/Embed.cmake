# tilefire_embed(target files...) compiles text files into a target. The file name.cl becomes the string
# `const char embedded_name_cl[]`, declared in the generated header <target>_embedded.h. There
# <target>_EMBEDDED(X) applies X to each of those names.

if(CMAKE_SCRIPT_MODE_FILE)
    file(READ "${INPUT}" bytes HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
    file(WRITE "${OUTPUT}" "const char ${SYMBOL}[] = {${bytes} 0};\n")
    return()
endif()

function(tilefire_embed target)
    set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}_embedded")
    set(declarations "")
    set(each "#define ${target}_EMBEDDED(X)")
    foreach(file IN LISTS ARGN)
        cmake_path(ABSOLUTE_PATH file)
        cmake_path(GET file FILENAME name)
        string(MAKE_C_IDENTIFIER "embedded_${name}" symbol)
        string(APPEND declarations "extern const char ${symbol}[];\n")
        string(APPEND each " X(${symbol})")
        add_custom_command(
            OUTPUT "${folder}/${symbol}.c"
            COMMAND ${CMAKE_COMMAND} "-DINPUT=${file}" "-DOUTPUT=${folder}/${symbol}.c" -DSYMBOL=${symbol}
                    -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
            DEPENDS "${file}" "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
            VERBATIM)
        target_sources(${target} PRIVATE "${folder}/${symbol}.c")
    endforeach()
    file(CONFIGURE OUTPUT "${folder}/${target}_embedded.h" CONTENT "${declarations}${each}\n")
    target_include_directories(${target} PUBLIC "${folder}")
endfunction()
