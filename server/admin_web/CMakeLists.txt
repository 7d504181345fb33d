match3_library(admin_web SOURCES admin_page.cpp PUBLIC match3::api)

set(site ${CMAKE_CURRENT_BINARY_DIR}/site)
set(files ${site}/index.html ${site}/icon.svg ${site}/desk.css ${site}/page.css ${site}/page.js)
file(GLOB_RECURSE scripts CONFIGURE_DEPENDS src/*)

# Building the web client brings the npm packages and the generated schema.
add_custom_command(
    OUTPUT ${files}
    COMMAND ${PROJECT_SOURCE_DIR}/node_modules/.bin/esbuild
        page=src/main.ts page=page.css desk=desk.css index=index.html icon=icon.svg
        --loader:.html=copy --loader:.svg=copy --bundle --minify --format=esm --target=es2022
        --outdir=${site} --log-level=warning
    DEPENDS ${scripts} desk.css icon.svg index.html page.css ${PROJECT_BINARY_DIR}/web.stamp
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
    VERBATIM
    COMMENT "Bundling the operations page")
match3_embed(match3_admin_web built_in_admin_files ${site} * ${files})
add_dependencies(match3_admin_web match3_web)
