match3_library(names
    SOURCES letters.cpp name_filter.cpp word_index.cpp word_list.cpp
    PUBLIC match3::toml_file
    PRIVATE Boost::headers PkgConfig::utf8proc)

file(GLOB lists CONFIGURE_DEPENDS lists/*.txt)
match3_embed(match3_names built_in_word_lists ${CMAKE_CURRENT_SOURCE_DIR}/lists *.txt ${lists})
match3_embed(match3_names look_alike_files ${CMAKE_CURRENT_SOURCE_DIR}/look_alikes *.txt
    ${CMAKE_CURRENT_SOURCE_DIR}/look_alikes/more.txt ${CMAKE_CURRENT_SOURCE_DIR}/look_alikes/unicode.txt)
