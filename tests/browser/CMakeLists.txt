add_library(test_calendar MODULE calendar.cpp)
# It is loaded before any sanitizer's runtime.
target_compile_options(test_calendar PRIVATE -fno-sanitize=all)
target_link_options(test_calendar PRIVATE -fno-sanitize=all)

# They need the npm packages and the generated schema, both of which building the server brings about.
match3_js_tests(Browser
    NAMES Accounts Art Campaign Codec Daily Endings Engines Entries Fairness Gestures Hosts Identity Install Invitations
          Events
          Languages Link Load Map Mechanics Messages Moderation Providers
          Friends
          Ranks Reading Ready Rematch Rewriting Rooms Screens Sign-in Taps Terrain Themes Versus Viewer
          Wallet
    ENVIRONMENT TESTED_SITE=${PROJECT_BINARY_DIR}/web TESTED_CALENDAR=$<TARGET_FILE:test_calendar>)
# CTest must not count as passed an engine that is not installed. A failure of the other still fails.
set_tests_properties(Browser.Engines PROPERTIES SKIP_REGULAR_EXPRESSION "fail 0.*skipped [1-9]")
