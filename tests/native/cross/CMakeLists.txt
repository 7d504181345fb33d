# The client library, its tests and the native example, for another processor. check.sh beside this file runs it.
cmake_minimum_required(VERSION 3.25)
project(match3_cross LANGUAGES C CXX)

set(top ${CMAKE_CURRENT_SOURCE_DIR}/../../..)
add_subdirectory(${top} match3)

find_package(Protobuf REQUIRED)
find_package(GTest CONFIG REQUIRED)
include(GoogleTest)
enable_testing()

add_subdirectory(${top}/proto proto)
add_subdirectory(${top}/tests/unit/client unit)
add_subdirectory(.. native)
