foreach(example group_scan moving_average)
    add_executable(${example} ${example}.c)
    target_link_libraries(${example} PRIVATE Tilefire::tilefire)
endforeach()

# The rest read and write pictures.
find_package(PkgConfig REQUIRED)
pkg_check_modules(VIPS REQUIRED IMPORTED_TARGET vips>=8.12)

if(WIN32)
    enable_language(RC)
    set(picture_sources picture.c windows/paths.c windows/utf8.rc)
else()
    set(picture_sources picture.c posix/paths.c)
endif()

add_executable(binarize binarize.c page.c sample_page.c ${picture_sources})
add_executable(denoise denoise.c ${picture_sources})
add_executable(heat heat.c ${picture_sources})
foreach(example binarize denoise heat)
    target_link_libraries(${example} PRIVATE Tilefire::tilefire PkgConfig::VIPS m)
endforeach()
