match3_library(messages
    SOURCES errors.cpp file_list.cpp json.cpp names.cpp values.cpp
    PUBLIC match3::domain match3::level_file match3::proto
    PRIVATE match3::log)
