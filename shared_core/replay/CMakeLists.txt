match3_library(replay
    SOURCES crypto_sodium.cpp deadline.cpp level_codec.cpp record.cpp record_codec.cpp replay.cpp terrain_codec.cpp
    PUBLIC match3::rules
    PRIVATE PkgConfig::sodium)
