find_program(MATCH3_NODE NAMES node nodejs REQUIRED)

set(tested
    TESTED_SERVER=$<TARGET_FILE:match3-server> TESTED_TOOL=$<TARGET_FILE:match3> TESTED_SITE=${PROJECT_BINARY_DIR}/web)

# They need the npm packages and the generated schema, both of which building the server brings about.
foreach(name Accounts Campaign Endings Entries Fairness Gestures Install Link Mechanics Reading Rooms Screens Sign-in Taps Themes Versus Viewer)
    string(TOLOWER ${name} file)
    add_test(NAME Browser.${name} COMMAND ${MATCH3_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/${file}.test.js)
    set_tests_properties(Browser.${name} PROPERTIES ENVIRONMENT "${tested}")
endforeach()
