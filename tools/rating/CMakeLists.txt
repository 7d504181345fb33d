match3_library(rating
    SOURCES page.cpp plot.cpp rating.cpp trial.cpp
    PUBLIC match3::level_file
    PRIVATE match3::bots fmt::fmt Threads::Threads)
