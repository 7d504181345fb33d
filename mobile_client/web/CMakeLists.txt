# The target match3_web leaves the finished site in web/ of the build folder, and then touches web.stamp beside it.

find_program(MATCH3_NODE NAMES node nodejs REQUIRED)
find_program(MATCH3_NPM npm REQUIRED)

include(wasm.cmake)
include(../viewer/wasm.cmake)

set(packages ${PROJECT_SOURCE_DIR}/node_modules/.package-lock.json)
add_custom_command(
    OUTPUT ${packages}
    COMMAND ${MATCH3_NPM} ci --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error
    DEPENDS ${PROJECT_SOURCE_DIR}/package-lock.json
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMENT "Installing the npm packages")

file(GLOB schemas CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/proto/match3/v1/*.proto)
set(shared ${PROJECT_SOURCE_DIR}/mobile_client/shared_web)
file(GLOB_RECURSE shell CONFIGURE_DEPENDS
    src/* styles/* ${shared}/languages/* ${shared}/src/* ${shared}/styles/* ${shared}/themes/* ${viewer}/src/* ${viewer}/styles/*
    ${PROJECT_SOURCE_DIR}/sdk/typescript/src/*)
add_custom_command(
    OUTPUT ${PROJECT_BINARY_DIR}/web.stamp
    COMMAND ${CMAKE_COMMAND} -E env MATCH3_EMXX=${MATCH3_EMXX} ${MATCH3_NPM} run --silent generate
    COMMAND ${MATCH3_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/bundle.js ${CMAKE_CURRENT_BINARY_DIR} ${PROJECT_BINARY_DIR}/web
    COMMAND ${CMAKE_COMMAND} -E touch ${PROJECT_BINARY_DIR}/web.stamp
    DEPENDS ${shared}/bindings.js ${header}
    DEPENDS ${packages} ${core} ${schemas} ${shell} bundle.js index.html languages.js
            schema_tables.js shrink.js
            ${shared}/art.svg ${shared}/buf.gen.yaml ${shared}/plurals.json ${shared}/sheet.html ${verifier} ${viewer}/index.html
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    VERBATIM
    COMMENT "Bundling the web client")

add_custom_target(match3_web ALL DEPENDS ${PROJECT_BINARY_DIR}/web.stamp)

include(../editor/wasm.cmake)
