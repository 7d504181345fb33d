find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(unit/core)
add_subdirectory(unit/client)
add_subdirectory(unit/replay)
add_subdirectory(unit/server)
add_subdirectory(sim)
add_subdirectory(e2e)
