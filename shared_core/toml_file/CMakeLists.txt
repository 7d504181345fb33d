match3_library(toml_file SOURCES file_problem.cpp secrets.cpp toml_file.cpp PUBLIC match3::model tomlplusplus::tomlplusplus)
