cmake_minimum_required(VERSION 3.25)
project(match3_c_examples LANGUAGES C)

find_package(match3 0.2 REQUIRED)

add_executable(play play.c)
target_link_libraries(play PRIVATE match3::network)

add_executable(verify verify.c)
target_link_libraries(verify PRIVATE match3::verify)
