match3_library(net
    SOURCES http_connection.cpp link.cpp link_cipher.cpp network.cpp origins.cpp probe.cpp proxies.cpp web_socket.cpp
    PRIVATE Boost::headers PkgConfig::sodium Threads::Threads)
