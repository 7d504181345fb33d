match3_library(toml_file SOURCES file_problem.cpp toml_file.cpp PUBLIC match3::model tomlplusplus::tomlplusplus)
