match3_library(fetch SOURCES fetch.cpp PUBLIC match3::model PRIVATE PkgConfig::curl)
