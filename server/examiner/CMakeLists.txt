match3_library(examiner SOURCES batch.cpp PUBLIC match3::anticheat match3::store PRIVATE match3::log)
