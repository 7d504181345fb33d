match3_library(simulated_machine SOURCES machine.cpp PUBLIC match3::api)

match3_test(simulation_tests
    SOURCES contest_simulation_test.cpp feed_reader.cpp simulated_network.cpp simulation_test.cpp
    LINK match3::audit match3::simulated_machine match3::player match3::proto)
