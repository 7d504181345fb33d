match3_library(oidc
    SOURCES code_flow.cpp encoding.cpp id_token.cpp key_set.cpp provider.cpp providers.cpp settings_table.cpp
            task_queue.cpp
    PUBLIC match3::model match3::net
    PRIVATE match3::fetch match3::log match3::toml_file Boost::json Boost::url OpenSSL::Crypto PkgConfig::jwt
            PkgConfig::sodium Threads::Threads)
