match3_library(stats
    SOURCES batch.cpp careers.cpp csv.cpp details.cpp levels.cpp sums.cpp totals.cpp varints.cpp
    PUBLIC match3::store
    PRIVATE match3::level_file match3::log protobuf::libprotobuf)
