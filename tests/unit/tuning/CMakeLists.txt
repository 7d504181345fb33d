match3_test(tuning_tests
    SOURCES comparison_test.cpp likeness_test.cpp move_limits_test.cpp
    LINK match3::bots match3::drawn_game match3::rating match3::tuning)

# For "./dev deep predictions".
match3_program(match3-prediction-check SOURCES prediction_check.cpp
    LINK match3::evaluation match3::rating match3::tuning fmt::fmt)
