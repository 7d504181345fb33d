cmake_minimum_required(VERSION 3.25)
project(match3 VERSION 0.2.0 LANGUAGES CXX)

option(MATCH3_BUILD_PROGRAMS "Build match3-server and match3; without it, only the libraries" ${PROJECT_IS_TOP_LEVEL})
option(MATCH3_BUILD_TESTS "Build the tests, which need the programs" ${MATCH3_BUILD_PROGRAMS})
option(MATCH3_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
option(MATCH3_BATCHES "Compile the programs and tests several files at a time; without it, one edit rebuilds sooner" ON)

include(cmake/embed.cmake)
include(cmake/targets.cmake)
if(MATCH3_BUILD_PROGRAMS)
    include(cmake/dependencies.cmake)
endif()

add_subdirectory(shared_core)
add_subdirectory(mobile_client)
add_subdirectory(sdk/c)

if(MATCH3_BUILD_PROGRAMS)
    add_subdirectory(sdk/typescript)
    add_subdirectory(proto)
    # From here on, most of a file's time would go into reading the same headers again.
    set(CMAKE_UNITY_BUILD ${MATCH3_BATCHES})
    set(CMAKE_UNITY_BUILD_BATCH_SIZE 12)
    add_subdirectory(server)
    add_subdirectory(tools)
endif()

if(PROJECT_IS_TOP_LEVEL)
    include(cmake/install.cmake)
endif()

if(MATCH3_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
