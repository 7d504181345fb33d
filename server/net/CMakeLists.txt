match3_library(net
    SOURCES frames.cpp http_connection.cpp link.cpp link_cipher.cpp network.cpp origins.cpp probe.cpp proxies.cpp upgrade.cpp web_socket.cpp
            certificate.cpp stream.cpp tls.cpp
    PRIVATE match3::log match3::toml_file Boost::headers OpenSSL::SSL PkgConfig::sodium Threads::Threads)
# The other contender of "./dev bench framing" is linked in place of these two objects.
set_source_files_properties(upgrade.cpp web_socket.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
