match3_test(c_sdk_tests
    SOURCES account_test.cpp calls_test.cpp codec_test.cpp play_test.cpp verify_test.cpp ../../unit/client/host.cpp
    # The codec's test finds each message by its name.
    LINK match3::session match3::verify match3::model OpenSSL::Crypto $<LINK_LIBRARY:WHOLE_ARCHIVE,match3::proto>)
target_include_directories(c_sdk_tests PRIVATE ${PROJECT_SOURCE_DIR}/sdk/c)
target_compile_definitions(c_sdk_tests PRIVATE MATCH3_TESTS="${PROJECT_SOURCE_DIR}/tests")

match3_program(match3-c-driver SOURCES driver.cpp LINK match3::network Threads::Threads)
target_compile_options(match3-c-driver PRIVATE -O0)

# A library that was built with a sanitizer needs its runtime in the program.
set(compiler cc)
if(CMAKE_CXX_FLAGS_RELEASE MATCHES fsanitize)
    set(compiler "${CMAKE_CXX_COMPILER} ${CMAKE_CXX_FLAGS_RELEASE} -x c")
endif()
match3_js_tests(CSdk NAMES Abi Conformance Guide ENVIRONMENT TESTED_BUILD=${PROJECT_BINARY_DIR} "TESTED_CC=${compiler}")
