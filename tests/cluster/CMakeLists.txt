# The server of a later release, as far as the database can tell. The linker takes this list of migrations in place of
# the library's.
file(GLOB migrations CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/server/db/migrations/*.sql)
list(LENGTH migrations count)
math(EXPR next "10000 + ${count} + 1")
string(SUBSTRING ${next} 1 4 next)
set(folder ${CMAKE_CURRENT_BINARY_DIR}/migrations)
file(REMOVE_RECURSE ${folder})
file(COPY ${migrations} DESTINATION ${folder})
configure_file(next-release.sql ${folder}/${next}-next-release.sql COPYONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${migrations})
add_executable(match3-server-next ${PROJECT_SOURCE_DIR}/server/app/main.cpp)
match3_embed(match3-server-next migration_files ${folder} *.sql ${migrations} next-release.sql)
match3_set_options(match3-server-next)
target_link_libraries(match3-server-next PRIVATE match3::app match3::model)

# match3_python_tests(MODULE Class...) runs each class as the test Cluster.Class, with the servers and crowds of scripts/.
function(match3_python_tests module)
    foreach(name IN LISTS ARGN)
        add_test(NAME Cluster.${name}
            COMMAND python3 -B -m unittest ${module}.${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
        set_tests_properties(Cluster.${name} PROPERTIES SKIP_REGULAR_EXPRESSION "OK [(]skipped=" ENVIRONMENT
            "PYTHONPATH=${PROJECT_SOURCE_DIR}/scripts;TESTED_BIN=${PROJECT_BINARY_DIR}/bin;TESTED_NEXT=$<TARGET_FILE:match3-server-next>")
    endforeach()
endfunction()

match3_python_tests(failures_test RollingRestart KilledNode FrozenNode DatabaseRestart AddedMigration)
match3_python_tests(far_database_test Bursts RoundTrips Failover)
match3_python_tests(machines_test Addresses Tls NetworkFolder)

match3_js_tests(Cluster NAMES Connections Database History Races)
match3_js_tests(Cluster NAMES Versions ENVIRONMENT TESTED_SITE=${PROJECT_BINARY_DIR}/web)
