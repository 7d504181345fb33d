match3_library(net
    SOURCES frames.cpp http_connection.cpp link.cpp link_cipher.cpp network.cpp origins.cpp probe.cpp proxies.cpp upgrade.cpp web_socket.cpp
            certificate.cpp stream.cpp tls.cpp
    PRIVATE match3::log match3::toml_file Boost::headers OpenSSL::SSL PkgConfig::sodium Threads::Threads)
