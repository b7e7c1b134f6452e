# Builds find_jumps.c against an installed libjumpfit:
#
#     cmake -S . -B build && cmake --build build
cmake_minimum_required(VERSION 3.13)
project(find_jumps C)

find_package(PkgConfig REQUIRED)
pkg_check_modules(JUMPFIT REQUIRED IMPORTED_TARGET jumpfit>=1.0)

add_executable(find_jumps ../find_jumps.c)
target_link_libraries(find_jumps PRIVATE PkgConfig::JUMPFIT)
