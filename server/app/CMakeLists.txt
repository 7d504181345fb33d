# Apart from main(), so that a test can link the same server with one more migration.
match3_library(app
    SOURCES backup.cpp data_folder.cpp detector.cpp draft_file.cpp host.cpp lease_reaper.cpp process.cpp program.cpp
            level_loader.cpp network_file_system.cpp node_address.cpp readers.cpp setting.cpp settings.cpp storage.cpp
            admin_token.cpp database_wait.cpp game_sources.cpp receipt_files.cpp replication_watch.cpp worker.cpp writers.cpp
            certificates.cpp webhook_sender.cpp counter.cpp
    PRIVATE match3::admin_web match3::api match3::examiner match3::fetch match3::game_site match3::net protobuf::libprotobuf Boost::url PkgConfig::sodium CLI11::CLI11 Threads::Threads
            match3::stats)
target_compile_definitions(match3_app PRIVATE MATCH3_VERSION="${PROJECT_VERSION}")

set(brotli ${CMAKE_CURRENT_BINARY_DIR}/web_brotli)
add_custom_command(
    OUTPUT ${brotli}.stamp
    COMMAND ${MATCH3_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/compress.js ${PROJECT_BINARY_DIR}/web ${brotli}
    COMMAND ${CMAKE_COMMAND} -E touch ${brotli}.stamp
    DEPENDS compress.js ${PROJECT_BINARY_DIR}/web.stamp
    VERBATIM
    COMMENT "Compressing the web client")
match3_embed(match3_app built_in_web_brotli ${brotli} * ${brotli}.stamp)
add_dependencies(match3_app match3_web)

match3_program(match3-server SOURCES main.cpp LINK match3::app)
