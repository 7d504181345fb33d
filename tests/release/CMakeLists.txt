match3_library(release_fixture SOURCES release_fixture.cpp PUBLIC match3::node_fixtures Boost::json)
target_compile_options(match3_release_fixture PRIVATE -O0)

match3_test(release_tests SOURCES release_test.cpp LINK match3::audit match3::release_fixture)
target_compile_definitions(release_tests PRIVATE MATCH3_RELEASES="${CMAKE_CURRENT_SOURCE_DIR}")
add_test(NAME Postgres.ReleaseTests
    COMMAND python3 ${PROJECT_SOURCE_DIR}/scripts/real_postgres.py $<TARGET_FILE:release_tests> --gtest_brief=1)

file(GLOB releases CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} [0-9]*)
foreach(release IN LISTS releases)
    add_test(NAME Release.TakesTheSettingsOf${release}
        COMMAND match3-server --config ${CMAKE_CURRENT_SOURCE_DIR}/${release}/settings.toml --check-config)
endforeach()

add_executable(record_release record.cpp)
match3_set_options(record_release)
target_compile_options(record_release PRIVATE -O0)
target_link_libraries(record_release PRIVATE match3::release_fixture GTest::gtest_main)
