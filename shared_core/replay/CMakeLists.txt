find_package(PkgConfig REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET GLOBAL libsodium)

match3_library(replay
    SOURCES crypto_sodium.cpp level_codec.cpp record.cpp record_codec.cpp replay.cpp
    PUBLIC match3::rules
    PRIVATE PkgConfig::sodium)
