# ArrayFire's C API, as a client of the public headers. It is installed in a folder that no loader searches unless asked.
file(GLOB_RECURSE layer_sources CONFIGURE_DEPENDS *.c)
add_library(layer_objects OBJECT ${layer_sources})
target_include_directories(layer_objects PRIVATE include .)
target_compile_definitions(layer_objects PRIVATE _GNU_SOURCE)
target_link_libraries(layer_objects PUBLIC Tilefire::tilefire OpenCL::OpenCL Threads::Threads m)
set_target_properties(layer_objects PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)

foreach(library afopencl af)
    add_library(${library} SHARED)
    target_include_directories(${library} INTERFACE include)
    target_link_libraries(${library} PRIVATE layer_objects)
    # The driver and ending threads call back into it, so it is never unloaded.
    target_link_options(${library} PRIVATE LINKER:-z,nodelete LINKER:--no-undefined)
    set_target_properties(${library} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endforeach()

# The unified library is an ELF filter. Its own definitions satisfy the linker, and the loader takes each of them from
# the OpenCL library instead. So a process has one set of devices, errors and random engines, whichever it loads.
target_link_options(af PRIVATE LINKER:--filter=libafopencl.so.3)
add_dependencies(af afopencl)

if(SKBUILD)
    # A wheel cannot hold links. The name that linkers look for is a copy, which as a filter has no state to duplicate.
    set(layer_dir tilefire/arrayfire)
    set_target_properties(afopencl af PROPERTIES SUFFIX .so.3 INSTALL_RPATH "$ORIGIN;$ORIGIN/.."
                                                 BUILD_WITH_INSTALL_RPATH ON)
    install(PROGRAMS $<TARGET_FILE:af> DESTINATION ${layer_dir} RENAME libaf.so)
else()
    set(layer_dir ${CMAKE_INSTALL_LIBDIR}/tilefire/arrayfire)
    set_target_properties(afopencl af PROPERTIES SOVERSION 3 INSTALL_RPATH "$ORIGIN;$ORIGIN/../..")
endif()
install(TARGETS afopencl af LIBRARY DESTINATION ${layer_dir})
install(DIRECTORY include DESTINATION ${layer_dir})

# test/package/run builds this against the installed layer. The target tells clang-tidy where its header is.
if(TILEFIRE_TESTS)
    add_library(arrayfire_program OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/test/package/arrayfire_program.c)
    target_link_libraries(arrayfire_program PRIVATE afopencl)
endif()

# Kernels, and the bodies of stencils.
file(GLOB_RECURSE layer_kernels CONFIGURE_DEPENDS *.cl)
tilefire_embed(layer_objects embedded.h ${layer_kernels})
