# The target match3_editor leaves the level editor's files in editor/ of the build folder, and then touches editor.stamp
# beside it. Its module is the viewer's rules, with the level reader and the bots. It follows viewer/wasm.cmake.

set(editor ${CMAKE_CURRENT_LIST_DIR})

# Nothing links this. It is there for the native compiler's warnings, and for the linter.
match3_library(editor_core SOURCES ${editor}/core/interface.cpp ${editor}/core/trial_game.cpp
    PRIVATE match3::bots match3::level_file match3::replay match3::wire_writer)

find_path(MATCH3_TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
file(COPY ${MATCH3_TOML_INCLUDE_DIR}/toml++ DESTINATION ${borrowed_headers})
set(flags -I${PROJECT_SOURCE_DIR} -DTOML_HEADER_ONLY=0)
foreach(library bots level_file toml_file)
    list(APPEND flags -I${PROJECT_SOURCE_DIR}/shared_core/${library}/include)
    sources_of(match3_${library} ${library}_sources)
endforeach()
# What reads folders stays out, and so do the built-in levels.
list(FILTER level_file_sources EXCLUDE REGEX "level_set|built_in_level")
list(FILTER toml_file_sources EXCLUDE REGEX secrets)

# The bots' speed is the rating's. What throws and catches is slower, and is run once for each edit.
set(units ${verifier_objects})
list(FILTER units EXCLUDE REGEX projector)
set(rating ${PROJECT_SOURCE_DIR}/tools/rating)
add_wasm_unit(units editor_bots "${flags}" ${bots_sources} ${rating}/trial.cpp ${rating}/rating.cpp ${editor}/core/trial_game.cpp)
add_wasm_unit(units editor_toml "${flags};-Oz;-fexceptions;-DTOML_IMPLEMENTATION" ${borrowed_headers}/toml++/toml.h)
add_wasm_unit(units editor_reader "${flags};-Oz;-fexceptions" ${toml_file_sources} ${level_file_sources} ${editor}/core/interface.cpp)

set(module ${CMAKE_CURRENT_BINARY_DIR}/editor.mjs ${CMAKE_CURRENT_BINARY_DIR}/editor.wasm)
add_custom_command(
    OUTPUT ${module}
    COMMAND ${emxx} -O1 -Wl,--strip-all -fexceptions --no-entry ${units} -o ${CMAKE_CURRENT_BINARY_DIR}/editor.mjs
        -sEXPORTED_FUNCTIONS=_malloc,_free -sINCOMING_MODULE_JS_API=locateFile,wasmBinary -sASSERTIONS=0
        -sENVIRONMENT=web,worker -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
        -sWASM_BIGINT -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=8MB -sTOTAL_STACK=2MB
    DEPENDS ${units}
    VERBATIM
    COMMENT "Linking the editor's module as WebAssembly")

file(GLOB_RECURSE editor_sources CONFIGURE_DEPENDS ${editor}/src/* ${editor}/styles/*)
add_custom_command(
    OUTPUT ${PROJECT_BINARY_DIR}/editor.stamp
    COMMAND ${MATCH3_NODE} ${editor}/bundle.js ${CMAKE_CURRENT_BINARY_DIR} ${PROJECT_BINARY_DIR}/editor
    COMMAND ${CMAKE_COMMAND} -E touch ${PROJECT_BINARY_DIR}/editor.stamp
    DEPENDS ${module} ${editor_sources} ${editor}/bundle.js ${editor}/index.html ${PROJECT_BINARY_DIR}/web.stamp
    VERBATIM
    COMMENT "Bundling the level editor")

add_custom_target(match3_editor ALL DEPENDS ${PROJECT_BINARY_DIR}/editor.stamp)
# The first brings the npm packages and the generated schema, and the second the source of the built-in blocks.
add_dependencies(match3_editor match3_web match3_level_file)
