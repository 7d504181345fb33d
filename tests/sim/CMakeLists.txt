match3_library(simulated_machine SOURCES machine.cpp PUBLIC match3::api)

match3_test(simulation_tests
    SOURCES simulated_network.cpp simulation_test.cpp
    LINK match3::simulated_machine match3::player)
