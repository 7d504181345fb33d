# The libraries of a release with one more rules version. Only the sources that read the constant are compiled again,
# and the linker takes these objects in place of the libraries' own.
set(header match3/rules/version.hpp)
set(original ${PROJECT_SOURCE_DIR}/shared_core/rules/include/${header})
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${original})
file(READ ${original} text)
string(REPLACE " rules_version = " " rules_version = 1 + " text "${text}")
file(CONFIGURE OUTPUT include/${header} CONTENT "${text}" @ONLY)

# with_later_rules(TEST FOLDER...) does that to a test, for the libraries in these folders.
function(with_later_rules test)
    target_include_directories(${test} BEFORE PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include)
    # A library's object may be a batch, which is needed for its other sources.
    target_link_options(${test} PRIVATE LINKER:--allow-multiple-definition)
    list(TRANSFORM ARGN REPLACE ".+" "${PROJECT_SOURCE_DIR}/\\0/*.cpp" OUTPUT_VARIABLE patterns)
    file(GLOB_RECURSE sources ${patterns})
    foreach(source IN LISTS sources)
        file(STRINGS ${source} uses REGEX "[^_]rules_version[^_]")
        if(uses)
            target_sources(${test} PRIVATE ${source})
        endif()
    endforeach()
endfunction()

set(viewer ${PROJECT_SOURCE_DIR}/mobile_client/viewer/core)
match3_test(later_rules_tests
    SOURCES later_rules_test.cpp server_test.cpp ../unit/replay/draft.cpp ${viewer}/frames.cpp ${viewer}/projector.cpp
    LINK match3::golden match3::level_file match3::node_fixtures match3::wire_writer)
with_later_rules(later_rules_tests shared_core server)
