match3_library(runtime
    SOURCES commit.cpp commit_queue.cpp scheduler.cpp sessions.cpp
    PUBLIC match3::services Boost::headers
    PRIVATE match3::log)
