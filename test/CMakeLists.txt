find_path(CRITERION_INCLUDE_DIR criterion/criterion.h REQUIRED)
find_library(CRITERION_LIBRARY criterion REQUIRED)

# package/ tests the installed library from outside, with programs of its own.
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.c)
list(FILTER test_sources EXCLUDE REGEX "^package/")
file(GLOB test_kernels CONFIGURE_DEPENDS kernels/*.cl)

add_executable(tilefire_tests ${test_sources})
tilefire_embed(tilefire_tests ${test_kernels})
target_include_directories(tilefire_tests PRIVATE .)
target_include_directories(tilefire_tests SYSTEM PRIVATE ${CRITERION_INCLUDE_DIR})
target_link_libraries(tilefire_tests PRIVATE tilefire_objects ${CRITERION_LIBRARY})
