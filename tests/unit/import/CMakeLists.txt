match3_test(import_tests SOURCES import_test.cpp LINK match3::import)
