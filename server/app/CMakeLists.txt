match3_program(match3-server
    SOURCES backup.cpp data_folder.cpp draft_file.cpp host.cpp main.cpp process.cpp setting.cpp settings.cpp worker.cpp
            detector.cpp
    LINK match3::admin_web match3::api match3::examiner match3::net protobuf::libprotobuf PkgConfig::sodium CLI11::CLI11 Threads::Threads)

match3_embed(match3-server built_in_web_files ${PROJECT_BINARY_DIR}/web * ${PROJECT_BINARY_DIR}/web.stamp)
add_dependencies(match3-server match3_web)
