match3_test(server_tests
    SOURCES api_test.cpp clock_test.cpp node_fixture.cpp play_test.cpp recovery_test.cpp session_test.cpp
    LINK match3::simulated_machine match3::proto)
