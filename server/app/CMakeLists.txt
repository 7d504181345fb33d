match3_program(match3-server
    SOURCES data_folder.cpp host.cpp main.cpp settings.cpp worker.cpp
    LINK match3::api match3::net protobuf::libprotobuf spdlog::spdlog PkgConfig::sodium CLI11::CLI11 Threads::Threads)

match3_embed(match3-server built_in_web_files ${PROJECT_BINARY_DIR}/web * ${PROJECT_BINARY_DIR}/web.stamp)
add_dependencies(match3-server match3_web)
