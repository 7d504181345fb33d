match3_library(bots SOURCES bots.cpp prospects.cpp thinking.cpp PUBLIC match3::rules)
