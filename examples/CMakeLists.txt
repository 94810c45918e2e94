foreach(example group_scan moving_average)
    add_executable(${example} ${example}.c)
    target_link_libraries(${example} PRIVATE Tilefire::tilefire)
endforeach()

# The rest read and write pictures, in ways that only POSIX has.
if(WIN32)
    return()
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(VIPS REQUIRED IMPORTED_TARGET vips>=8.12)

add_executable(binarize binarize.c page.c picture.c sample_page.c)
target_link_libraries(binarize PRIVATE Tilefire::tilefire PkgConfig::VIPS m)

add_executable(denoise denoise.c picture.c)
target_link_libraries(denoise PRIVATE Tilefire::tilefire PkgConfig::VIPS m)

add_executable(heat heat.c picture.c)
target_link_libraries(heat PRIVATE Tilefire::tilefire PkgConfig::VIPS)
