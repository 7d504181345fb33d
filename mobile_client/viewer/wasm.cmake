# Compiles the rules, the verifier and the projector into verifier.mjs and verifier.wasm. It follows web/wasm.cmake.

set(viewer ${CMAKE_CURRENT_LIST_DIR})
set(own_sources ${viewer}/core/crypto_host.cpp ${viewer}/core/frames.cpp ${viewer}/core/interface.cpp
                ${viewer}/core/projector.cpp)

# Nothing links this. It is there for the native compiler's warnings, and for the linter.
match3_library(projector SOURCES ${own_sources} PRIVATE match3::replay match3::wire_writer)

function(sources_of library result)
    get_target_property(folder ${library} SOURCE_DIR)
    get_target_property(sources ${library} SOURCES)
    list(TRANSFORM sources PREPEND ${folder}/ REGEX "^[^/]")
    set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Emscripten spends most of its time on the standard headers, so each group of sources is one translation unit.
# Its object is added to the list that `objects_list` names.
function(add_wasm_unit objects_list name flags)
    set(unit ${CMAKE_CURRENT_BINARY_DIR}/${name})
    list(TRANSFORM ARGN REPLACE ".+" "#include \"\\0\"\n" OUTPUT_VARIABLE lines)
    list(JOIN lines "" text)
    file(CONFIGURE OUTPUT ${unit}.cpp CONTENT "${text}" @ONLY)
    set(includes model rules replay wire)
    list(TRANSFORM includes REPLACE ".+" "-I${PROJECT_SOURCE_DIR}/shared_core/\\0/include")
    add_custom_command(
        OUTPUT ${unit}.o
        COMMAND ${emxx} -std=c++20 -Os -DNDEBUG ${flags} ${includes} -isystem ${borrowed_headers}
            -MD -MF ${unit}.d -c ${unit}.cpp -o ${unit}.o
        DEPENDS ${unit}.cpp ${ARGN}
        DEPFILE ${unit}.d
        VERBATIM
        COMMENT "Compiling ${name} to WebAssembly")
    set(${objects_list} ${${objects_list}} ${unit}.o PARENT_SCOPE)
endfunction()

sources_of(match3_model model_sources)
sources_of(match3_rules rules_sources)
sources_of(match3_replay replay_sources)
list(FILTER replay_sources EXCLUDE REGEX sodium)
add_wasm_unit(verifier_objects verifier_rules "" ${model_sources} ${rules_sources})
# The decoders throw and catch.
add_wasm_unit(verifier_objects verifier_replay -fexceptions ${replay_sources})
add_wasm_unit(verifier_objects verifier_projector "" ${own_sources})

set(verifier ${CMAKE_CURRENT_BINARY_DIR}/verifier.mjs ${CMAKE_CURRENT_BINARY_DIR}/verifier.wasm)
add_custom_command(
    OUTPUT ${verifier}
    COMMAND ${emxx} -Oz -sMALLOC=emmalloc -fexceptions --no-entry ${verifier_objects}
        -o ${CMAKE_CURRENT_BINARY_DIR}/verifier.mjs --js-library ${viewer}/core/crypto_host.js
        -sEXPORTED_FUNCTIONS=_malloc,_free -sINCOMING_MODULE_JS_API=locateFile,wasmBinary
        -sENVIRONMENT=web -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
        -sWASM_BIGINT -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=2MB -sTOTAL_STACK=512KB
    DEPENDS ${verifier_objects} ${viewer}/core/crypto_host.js
    VERBATIM
    COMMENT "Linking the verifier as WebAssembly")
