find_program(MATCH3_NODE NAMES node nodejs REQUIRED)

add_library(test_calendar MODULE calendar.cpp)
# It is loaded before any sanitizer's runtime.
target_compile_options(test_calendar PRIVATE -fno-sanitize=all)
target_link_options(test_calendar PRIVATE -fno-sanitize=all)

set(tested
    TESTED_SERVER=$<TARGET_FILE:match3-server> TESTED_TOOL=$<TARGET_FILE:match3> TESTED_SITE=${PROJECT_BINARY_DIR}/web
    TESTED_CALENDAR=$<TARGET_FILE:test_calendar>)

# They need the npm packages and the generated schema, both of which building the server brings about.
foreach(name Accounts Campaign Daily Endings Entries Fairness Gestures Install Invitations Link Mechanics
             Ranks Reading Ready Rematch Rooms Screens Sign-in Taps Themes Versus Viewer)
    string(TOLOWER ${name} file)
    add_test(NAME Browser.${name} COMMAND ${MATCH3_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/${file}.test.js)
    set_tests_properties(Browser.${name} PROPERTIES ENVIRONMENT "${tested}")
endforeach()
