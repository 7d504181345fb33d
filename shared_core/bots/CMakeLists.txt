match3_library(bots SOURCES bots.cpp prospects.cpp skill.cpp thinking.cpp work.cpp PUBLIC match3::rules)
