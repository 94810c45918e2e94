add_executable(tilefire_bench baseline.c first_use.c growth.c latency.c main.c measure.c reference.c report_json.c
                              report_text.c support.c transfers.c workloads.c)
tilefire_embed(tilefire_bench embedded.h "${CMAKE_CURRENT_SOURCE_DIR}/baseline.cl")
target_compile_definitions(tilefire_bench PRIVATE _GNU_SOURCE)
target_include_directories(tilefire_bench SYSTEM PRIVATE ${CLBLAST_INCLUDE_DIR})

# A static link makes one file that can be copied to the machine under test, if that has CLBlast.
# Only the public headers are in reach.
add_library(tilefire_static STATIC $<TARGET_OBJECTS:tilefire_objects>)
target_include_directories(tilefire_static INTERFACE ${PROJECT_SOURCE_DIR}/include)
target_link_libraries(tilefire_static INTERFACE OpenCL::OpenCL ${CLBLAST_LIBRARY} Threads::Threads ${CMAKE_DL_LIBS} m)
target_link_libraries(tilefire_bench PRIVATE tilefire_static)

add_executable(arrayfire_overhead arrayfire_overhead.c support.c)
target_compile_definitions(arrayfire_overhead PRIVATE _GNU_SOURCE)
target_link_libraries(arrayfire_overhead PRIVATE afopencl Tilefire::tilefire ${CMAKE_DL_LIBS})
