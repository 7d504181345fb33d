match3_library(net
    SOURCES http_connection.cpp network.cpp origins.cpp probe.cpp proxies.cpp web_socket.cpp
    PRIVATE Boost::headers Threads::Threads)
