match3_test(client_tests
    SOURCES host.cpp screen.cpp animation_test.cpp codec_test.cpp field_writer_test.cpp gestures_test.cpp
            link_test.cpp mechanics_test.cpp rivals_test.cpp seat_test.cpp second_rules_test.cpp wire_test.cpp
    LINK match3::client match3::wire match3::proto)
# The codec is also tested below the C interface.
target_include_directories(client_tests PRIVATE ${match3_SOURCE_DIR}/mobile_client/core)
target_include_directories(client_tests SYSTEM PRIVATE ${MATCH3_PROTOZERO_INCLUDE_DIR})
