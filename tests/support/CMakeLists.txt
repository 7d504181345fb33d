match3_library(test_support
    SOURCES guest.cpp process.cpp server.cpp sockets.cpp
    PUBLIC Boost::json GTest::gmock Threads::Threads)
target_compile_options(match3_test_support PRIVATE -O0)
target_compile_definitions(match3_test_support PUBLIC MATCH3_BIN="${PROJECT_BINARY_DIR}/bin")

find_program(MATCH3_NODE NAMES node nodejs REQUIRED)

# match3_js_tests(SUITE NAMES Name... [ENVIRONMENT NAME=VALUE...]) runs each name.test.js as the test SUITE.Name.
function(match3_js_tests suite)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "NAMES;ENVIRONMENT")
    set(variables TESTED_SERVER=$<TARGET_FILE:match3-server> TESTED_TOOL=$<TARGET_FILE:match3> ${arg_ENVIRONMENT})
    foreach(name IN LISTS arg_NAMES)
        string(TOLOWER ${name} file)
        add_test(NAME ${suite}.${name} COMMAND ${MATCH3_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/${file}.test.js)
        set_tests_properties(${suite}.${name} PROPERTIES ENVIRONMENT "${variables}")
    endforeach()
endfunction()
