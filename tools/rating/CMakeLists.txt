match3_library(rating
    SOURCES likeness.cpp losses.cpp page.cpp plot.cpp rate.cpp rating.cpp trial.cpp
    PUBLIC match3::level_file
    PRIVATE match3::bots fmt::fmt Threads::Threads)
