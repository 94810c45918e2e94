find_package(PkgConfig REQUIRED)
pkg_check_modules(GD REQUIRED IMPORTED_TARGET gdlib)

add_executable(binarize binarize.c page.c picture.c sample_page.c)
target_link_libraries(binarize PRIVATE Tilefire::tilefire PkgConfig::GD m)
