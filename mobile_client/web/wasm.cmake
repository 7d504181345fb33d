# Compiles the sources of the native client library a second time, with Emscripten, into core.mjs and core.wasm.

find_program(MATCH3_EMXX em++ REQUIRED)
# Debian's Emscripten does not find its own JavaScript modules otherwise.
set(emxx ${CMAKE_COMMAND} -E env --modify NODE_PATH=path_list_append:/usr/share/nodejs ${MATCH3_EMXX})

# protozero's usual folder is /usr/include, whose other headers are for this machine and not for WebAssembly.
set(borrowed_headers ${CMAKE_CURRENT_BINARY_DIR}/include)
file(COPY ${MATCH3_PROTOZERO_INCLUDE_DIR}/protozero DESTINATION ${borrowed_headers})

# The module is the largest part of the first load. Every browser that the page is built for has these instructions.
set(small -Oz -flto -msign-ext -mnontrapping-fptoint)

set(objects)
foreach(library match3_model match3_client)
    get_target_property(folder ${library} SOURCE_DIR)
    get_target_property(sources ${library} SOURCES)
    foreach(source ${sources})
        string(MAKE_C_IDENTIFIER ${library}_${source} name)
        set(object ${CMAKE_CURRENT_BINARY_DIR}/${name}.o)
        # Catching costs a call through JavaScript at each step, so only the decoder, which must, can catch.
        set(exceptions)
        if(source MATCHES "^wire/(decode|read_)")
            set(exceptions -fexceptions)
        endif()
        add_custom_command(
            OUTPUT ${object}
            COMMAND ${emxx} -std=c++20 ${small} -DNDEBUG -ffile-prefix-map=${PROJECT_SOURCE_DIR}/= ${exceptions}
                -Dfprintf=match3_print
                "$<TARGET_PROPERTY:match3_client,COMPILE_OPTIONS>"
                -I${PROJECT_SOURCE_DIR}/shared_core/model/include -I${PROJECT_SOURCE_DIR}/shared_core/wire/include
                -I${folder} -I${folder}/include -isystem ${borrowed_headers} -MD -MF ${object}.d -c ${folder}/${source} -o ${object}
            DEPENDS ${folder}/${source}
            DEPFILE ${object}.d
            COMMAND_EXPAND_LISTS VERBATIM
            COMMENT "Compiling ${source} to WebAssembly")
        list(APPEND objects ${object})
    endforeach()
endforeach()

# The module exports exactly the functions of the C header.
set(header ${PROJECT_SOURCE_DIR}/mobile_client/core/include/match3/client.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} declarations)
string(REGEX MATCHALL "match3_[a-z_]+\\(" exports "${declarations}")
list(TRANSFORM exports REPLACE "(.+)\\(" "_\\1")
list(JOIN exports , exports)

set(core ${CMAKE_CURRENT_BINARY_DIR}/core.mjs ${CMAKE_CURRENT_BINARY_DIR}/core.wasm)
add_custom_command(
    OUTPUT ${core}
    COMMAND ${emxx} ${small} -sMALLOC=emmalloc -fexceptions --no-entry ${objects} -o ${CMAKE_CURRENT_BINARY_DIR}/core.mjs
        -sEXPORTED_FUNCTIONS=_malloc,_free,${exports} -sINCOMING_MODULE_JS_API=locateFile
        -sENVIRONMENT=web -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
        --js-library ${CMAKE_CURRENT_SOURCE_DIR}/console_host.js -sTEXTDECODER=2 -sSUPPORT_ERRNO=0
        -sJS_MATH -sWASM_BIGINT -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=2MB -sTOTAL_STACK=256KB
    DEPENDS ${objects} console_host.js
    VERBATIM
    COMMENT "Linking the client core as WebAssembly")
