find_path(CRITERION_INCLUDE_DIR criterion/criterion.h REQUIRED)
find_library(CRITERION_LIBRARY criterion REQUIRED)

# package/, fuzz/ and races/ are programs of their own.
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.c)
list(FILTER test_sources EXCLUDE REGEX "^(package|fuzz|trust/races)/")
file(GLOB test_kernels CONFIGURE_DEPENDS */*.cl)

add_executable(tilefire_tests ${test_sources})
tilefire_embed(tilefire_tests embedded.h ${test_kernels})
target_include_directories(tilefire_tests PRIVATE .)
target_include_directories(tilefire_tests SYSTEM PRIVATE ${CRITERION_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR} ${CLBLAST_INCLUDE_DIR})
target_link_libraries(tilefire_tests PRIVATE tilefire_objects ${CRITERION_LIBRARY})

# The names of the library's kernel texts, for the test that each is built.
file(GLOB_RECURSE names CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/kernels/*")
list(TRANSFORM names REPLACE "^.*/(.*)[.](.*)$" "X(embedded_\\1_\\2)")
list(JOIN names " " names)
file(CONFIGURE OUTPUT generated/kernel_files.h CONTENT [[
#define EACH_KERNEL_FILE(X) @names@
#define DECLARE_KERNEL_FILE(name) extern const char name[];
EACH_KERNEL_FILE(DECLARE_KERNEL_FILE)
]] @ONLY)

add_executable(tilefire_races trust/races/main.c trust/tour.c)
target_include_directories(tilefire_races PRIVATE .)
target_include_directories(tilefire_races SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
target_link_libraries(tilefire_races PRIVATE tilefire_objects)

# Sends calls through harness/system/faults.c: those that it wraps, and every OpenCL call in the backend, so that a new one does
# not link until it is wrapped too.
file(READ harness/system/faults.c text)
string(REGEX MATCHALL "\n(WRAP|CREATE)\\([^,]+, [A-Za-z_]+|\n(STATUS|QUERY|QUERY_PART|COUNTS)\\([A-Za-z]+" wrapped "${text}")
file(GLOB_RECURSE backend "${PROJECT_SOURCE_DIR}/src/backend/opencl/*.c")
foreach(file IN LISTS backend)
    file(READ "${file}" text)
    string(REGEX MATCHALL "[ (!]cl[A-Z][A-Za-z]+" called "${text}")
    list(APPEND wrapped ${called})
endforeach()
list(TRANSFORM wrapped REPLACE "^.*[ (!]" "LINKER:--wrap=")
target_link_options(tilefire_tests PRIVATE ${wrapped})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS harness/system/faults.c)
