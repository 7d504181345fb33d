match3_library(api
    SOURCES admin_routes.cpp answers.cpp metrics.cpp public_routes.cpp router.cpp site.cpp site_themes.cpp
    PUBLIC match3::node
    PRIVATE match3::proto spdlog::spdlog PkgConfig::prometheus Boost::json ZLIB::ZLIB)
