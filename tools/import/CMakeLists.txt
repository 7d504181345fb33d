match3_library(import
    SOURCES cell_stack.cpp drawing.cpp tile_data.cpp tiled.cpp tmx.cpp
    PUBLIC match3::level_file
    PRIVATE Boost::json EXPAT::EXPAT PkgConfig::sodium PkgConfig::zstd ZLIB::ZLIB fmt::fmt)
