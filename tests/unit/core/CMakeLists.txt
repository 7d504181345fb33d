match3_test(core_tests SOURCES diff_test.cpp LINK match3::model)
