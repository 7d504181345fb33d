match3_library(log SOURCES log.cpp text.cpp PRIVATE spdlog::spdlog Boost::headers Threads::Threads)
