# A user's project. The package checks copy it out of the checkout, beside the README's program.
cmake_minimum_required(VERSION 3.22)
project(Consumer LANGUAGES C)

find_package(Tilefire REQUIRED)
add_executable(readme readme.c)
target_link_libraries(readme PRIVATE Tilefire::tilefire)
