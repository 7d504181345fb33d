cmake_minimum_required(VERSION 3.25)
# The library is written in C++, so even a host in C links with that compiler.
project(match3_native_example LANGUAGES C CXX)

if(NOT TARGET match3::client)
    find_package(match3 REQUIRED)
endif()

add_executable(native_host host.c web_socket.c)
target_link_libraries(native_host PRIVATE match3::client)
