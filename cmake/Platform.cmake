# What differs between systems in the build. src/platform has what differs in the code.
#
#   platform_folders     those of src/platform that this system takes
#   tilefire_platform    a target with the flags that the library is compiled and linked with there

add_library(tilefire_platform INTERFACE)
target_compile_definitions(tilefire_platform INTERFACE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(tilefire_platform INTERFACE OpenCL::OpenCL)

if(WIN32)
    if(NOT MINGW)
        message(FATAL_ERROR "On Windows, build Tilefire with MinGW-w64. Any compiler can use the DLL.")
    endif()
    set(platform_folders windows)
    # MinGW's own printf is C99's. Its threads and its runtime are linked in, so the DLL needs only the system's.
    target_compile_definitions(tilefire_platform INTERFACE TLF_IS_BEING_BUILT __USE_MINGW_ANSI_STDIO=1)
    target_link_libraries(tilefire_platform INTERFACE -static-libgcc -l:libwinpthread.a advapi32)
    # Windows looks for a DLL beside the program.
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
    set(CMAKE_SHARED_LIBRARY_PREFIX "")
    return()
endif()

find_package(Threads REQUIRED)
target_link_libraries(tilefire_platform INTERFACE Threads::Threads ${CMAKE_DL_LIBS} m)
if(APPLE)
    set(platform_folders posix macos)
    # OpenCL is a framework, which Apple has marked as deprecated, and whose headers are in a folder of another name.
    file(CONFIGURE OUTPUT apple/CL/cl.h CONTENT "#include <OpenCL/cl.h>\n")
    target_include_directories(tilefire_platform SYSTEM INTERFACE ${PROJECT_BINARY_DIR}/apple)
    target_compile_definitions(tilefire_platform INTERFACE CL_SILENCE_DEPRECATION)
else()
    set(platform_folders posix linux)
    target_compile_definitions(tilefire_platform INTERFACE _GNU_SOURCE)
endif()
