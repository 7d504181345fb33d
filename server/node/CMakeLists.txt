match3_library(node
    SOURCES backlog_job.cpp ban_job.cpp dispatcher.cpp feed_job.cpp node.cpp retention_job.cpp
            competition_job.cpp
    PUBLIC match3::cluster
    PRIVATE match3::log)
