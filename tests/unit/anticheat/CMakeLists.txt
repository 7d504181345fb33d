match3_test(anticheat_tests SOURCES evidence_test.cpp examination_test.cpp LINK match3::bots match3::evaluation)

# The evaluation in small: it fails if an aim is missed.
add_test(NAME Detection.MeetsItsAimsOnAFewSimulatedPlayers COMMAND match3 detection --players 100 --games 30 --seed 3)
