# Only headers: the server's writer is compiled into each move's path, and the client library installs nothing more.
add_library(match3_wire INTERFACE)
add_library(match3::wire ALIAS match3_wire)
target_include_directories(match3_wire INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/include)
target_link_libraries(match3_wire INTERFACE match3::model)

# write_update.hpp needs the rules as well, which a client must not have.
add_library(match3_wire_writer INTERFACE)
add_library(match3::wire_writer ALIAS match3_wire_writer)
target_link_libraries(match3_wire_writer INTERFACE match3::wire match3::rules)
