match3_library(bots SOURCES bots.cpp PUBLIC match3::rules)
