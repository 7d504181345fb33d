find_program(MATCH3_NODE NAMES node nodejs REQUIRED)

foreach(name Command Detection Dialog Nodes Page Review Support)
    string(TOLOWER ${name} file)
    add_test(NAME Admin.${name} COMMAND ${MATCH3_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/${file}.test.js)
    set_tests_properties(Admin.${name} PROPERTIES
        ENVIRONMENT "TESTED_SERVER=$<TARGET_FILE:match3-server>;TESTED_TOOL=$<TARGET_FILE:match3>")
endforeach()
