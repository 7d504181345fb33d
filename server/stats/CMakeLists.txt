match3_library(stats
    SOURCES levels.cpp sums.cpp
    PUBLIC match3::store
    PRIVATE match3::log protobuf::libprotobuf)
