# The target match3_npm leaves the npm package, unpacked, in sdk/typescript/package/ of the build folder.

file(GLOB_RECURSE npm_sources CONFIGURE_DEPENDS src/* examples/*)
add_custom_command(
    OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/package.stamp
    COMMAND ${MATCH3_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/build.js ${PROJECT_BINARY_DIR}/mobile_client/web
            ${CMAKE_CURRENT_BINARY_DIR}/package ${PROJECT_VERSION}
    COMMAND ${CMAKE_COMMAND} -E touch ${CMAKE_CURRENT_BINARY_DIR}/package.stamp
    DEPENDS ${npm_sources} README.md build.js package.json tsconfig.types.json ${PROJECT_BINARY_DIR}/editor.stamp
    VERBATIM
    COMMENT "Making the npm package")

add_custom_target(match3_npm ALL DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/package.stamp)
# The editor comes after all three WebAssembly modules and the generated schema.
add_dependencies(match3_npm match3_editor)
