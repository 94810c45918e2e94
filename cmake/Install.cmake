# Installs the library and its headers, with a CMake package and a pkg-config file. Both find the files relative
# to themselves, so `cmake --install --prefix` works and the tree can be moved.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/Tilefire)
install(TARGETS tilefire EXPORT Tilefire)
install(DIRECTORY include/tilefire TYPE INCLUDE PATTERN .clang-format EXCLUDE)
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/tilefire)
install(EXPORT Tilefire NAMESPACE Tilefire:: FILE TilefireConfig.cmake DESTINATION ${package_dir})
write_basic_package_version_file(TilefireConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/TilefireConfigVersion.cmake DESTINATION ${package_dir})

file(RELATIVE_PATH include_from_lib ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/tilefire.pc.in tilefire.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/tilefire.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
