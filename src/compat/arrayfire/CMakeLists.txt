# ArrayFire's C API, as a client of the public headers. It is installed in a folder that no loader searches unless asked.
file(GLOB_RECURSE layer_sources CONFIGURE_DEPENDS *.c)
add_library(afopencl SHARED ${layer_sources})
target_include_directories(afopencl PUBLIC include PRIVATE .)
target_compile_definitions(afopencl PRIVATE _GNU_SOURCE)
target_link_libraries(afopencl PRIVATE Tilefire::tilefire OpenCL::OpenCL Threads::Threads m)
# The driver and ending threads call back into it, so it is never unloaded.
target_link_options(afopencl PRIVATE LINKER:-z,nodelete LINKER:--no-undefined)
set_target_properties(afopencl PROPERTIES SOVERSION 3 C_VISIBILITY_PRESET hidden INSTALL_RPATH "$ORIGIN/../.."
                                          LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

set(layer_dir ${CMAKE_INSTALL_LIBDIR}/tilefire/arrayfire)
install(TARGETS afopencl LIBRARY DESTINATION ${layer_dir})
install(DIRECTORY include DESTINATION ${layer_dir})

# test/package/run builds this against the installed layer. The target tells clang-tidy where its header is.
if(TILEFIRE_TESTS)
    add_library(arrayfire_program OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/test/package/arrayfire_program.c)
    target_link_libraries(arrayfire_program PRIVATE afopencl)
endif()

# Kernels, and the bodies of stencils.
file(GLOB_RECURSE layer_kernels CONFIGURE_DEPENDS *.cl)
tilefire_embed(afopencl embedded.h ${layer_kernels})
