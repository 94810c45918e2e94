find_path(CRITERION_INCLUDE_DIR criterion/criterion.h REQUIRED)
find_library(CRITERION_LIBRARY criterion REQUIRED)

# Everything but the tests themselves: the harness, and the references, which any family may use.
file(GLOB_RECURSE support CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.c)
list(FILTER support EXCLUDE REGEX "_test[.]c$|^(fuzz|package|runner|trust/races|windows)/")
file(GLOB test_kernels CONFIGURE_DEPENDS */*.cl)
add_library(test_support STATIC ${support})
target_compile_options(test_support PRIVATE -O1)
tilefire_embed(test_support embedded.h ${test_kernels})
target_include_directories(test_support PUBLIC .)
target_include_directories(test_support SYSTEM PUBLIC ${CRITERION_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR}
                                                      ${CLBLAST_INCLUDE_DIR})
target_link_libraries(test_support PUBLIC tilefire_objects ${CRITERION_LIBRARY})

# One program for each family. Its code runs once, so optimizing it would take longer than it saves.
file(GLOB families CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*_test.c)
list(TRANSFORM families REPLACE "/.*" "")
list(REMOVE_DUPLICATES families)
foreach(family IN LISTS families)
    file(GLOB tests CONFIGURE_DEPENDS ${family}/*_test.c)
    add_executable(${family}_tests ${tests})
    target_compile_options(${family}_tests PRIVATE -O0)
    target_link_libraries(${family}_tests PRIVATE tilefire_objects test_support)
endforeach()
target_link_libraries(linalg_tests PRIVATE ${CLBLAST_LIBRARY})

add_library(build_log MODULE runner/build_log.c)
target_include_directories(build_log SYSTEM PRIVATE ${CRITERION_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR}
                                                    ${OpenCL_INCLUDE_DIRS})
target_compile_definitions(build_log PRIVATE $<TARGET_PROPERTY:tilefire_objects,COMPILE_DEFINITIONS>)
target_link_libraries(build_log PRIVATE ${CMAKE_DL_LIBS})

# The names of the library's kernel texts, for the test that each is built.
file(GLOB_RECURSE names CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/kernels/*")
list(TRANSFORM names REPLACE "^.*/(.*)[.](.*)$" "X(embedded_\\1_\\2)")
list(JOIN names " " names)
file(CONFIGURE OUTPUT generated/kernel_files.h CONTENT [[
#define EACH_KERNEL_FILE(X) @names@
#define DECLARE_KERNEL_FILE(name) extern const char(name)[];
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
target_link_options(test_support INTERFACE ${wrapped})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS harness/system/faults.c)
