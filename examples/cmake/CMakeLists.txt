# Builds find_jumps.c against an installed libjumpfit:
#
#     cmake -S . -B build && cmake --build build
cmake_minimum_required(VERSION 3.13)
project(find_jumps C)

find_package(jumpfit 1.0 REQUIRED)

add_executable(find_jumps ../find_jumps.c)
target_link_libraries(find_jumps PRIVATE jumpfit::jumpfit)
