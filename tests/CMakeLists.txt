find_package(GTest REQUIRED)
include(GoogleTest)

add_subdirectory(unit/core)
add_subdirectory(unit/client)
