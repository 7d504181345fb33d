match3_library(messages
    SOURCES capabilities.cpp errors.cpp file_list.cpp game_description.cpp json.cpp names.cpp source_files.cpp values.cpp
            items.cpp stakes.cpp
            competition_results.cpp
    PUBLIC match3::domain match3::game_folder match3::proto
    PRIVATE match3::log match3::wire_writer)
