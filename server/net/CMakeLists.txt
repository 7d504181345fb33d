match3_library(net
    SOURCES frames.cpp http_connection.cpp link.cpp link_cipher.cpp network.cpp origins.cpp probe.cpp proxies.cpp upgrade.cpp web_socket.cpp
    PRIVATE match3::log Boost::headers PkgConfig::sodium Threads::Threads)
