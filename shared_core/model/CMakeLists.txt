match3_library(model SOURCES diff.cpp grid.cpp)
