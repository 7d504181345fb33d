match3_library(simulated_machine SOURCES database_copies.cpp disk.cpp faulty_database.cpp machine.cpp PUBLIC match3::api PRIVATE SQLite::SQLite3)

# Apart from the test, so that it is optimized.
match3_library(simulation
    SOURCES feed_reader.cpp lost_history.cpp simulated_links.cpp simulated_network.cpp simulated_player.cpp simulated_server.cpp
            shopper.cpp wallet_simulation.cpp simulation.cpp witness.cpp competition_simulation.cpp
    PUBLIC match3::simulated_machine
    PRIVATE match3::audit match3::player match3::proto PkgConfig::sodium match3::examiner)

match3_test(simulation_tests SOURCES simulation_test.cpp LINK match3::simulation)
