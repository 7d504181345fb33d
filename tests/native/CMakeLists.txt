find_program(MATCH3_NODE NAMES node nodejs REQUIRED)

add_subdirectory(../../examples/native example)
target_compile_options(native_host PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion $<$<BOOL:${MATCH3_WARNINGS_AS_ERRORS}>:-Werror>)

if(TARGET match3-server)
    set(MATCH3_TESTED_SERVER $<TARGET_FILE:match3-server>)
endif()
add_test(NAME Native.Example
    COMMAND ${MATCH3_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/example.test.js ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:native_host>)
set_tests_properties(Native.Example PROPERTIES ENVIRONMENT TESTED_SERVER=${MATCH3_TESTED_SERVER})
