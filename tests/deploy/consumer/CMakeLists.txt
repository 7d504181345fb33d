# Another project, which takes the libraries from an installed package or, given GIT_URL, from their source.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES C CXX)

if(GIT_URL)
    include(FetchContent)
    FetchContent_Declare(match3 GIT_REPOSITORY ${GIT_URL} GIT_TAG ${GIT_TAG})
    FetchContent_MakeAvailable(match3)
else()
    find_package(match3 0.1 REQUIRED)
endif()

add_executable(uses_rules uses_rules.cpp)
target_link_libraries(uses_rules PRIVATE match3::rules)

if(TARGET match3::client)
    # A shared library, as in an Android app or a Unity plug-in.
    add_library(plugin SHARED plugin.c)
    target_link_libraries(plugin PRIVATE match3::client)
    add_executable(uses_client uses_client.c)
    target_link_libraries(uses_client PRIVATE plugin)
endif()
