# Compiles the sources of the native client library a second time, with Emscripten, into core.wasm.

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
        add_custom_command(
            OUTPUT ${object}
            COMMAND ${emxx} -std=c++20 ${small} -DNDEBUG -ffile-prefix-map=${PROJECT_SOURCE_DIR}/= -fno-rtti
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

# The module stands alone, without Emscripten's JavaScript, which would add several kilobytes to the first load. The
# optimizer makes calls of its own to what runtime.c defines, so that file is compiled apart.
set(runtime ${CMAKE_CURRENT_BINARY_DIR}/runtime.o)
set(core ${CMAKE_CURRENT_BINARY_DIR}/core.wasm)
add_custom_command(
    OUTPUT ${core}
    COMMAND ${emxx} -x c -Oz -c ${CMAKE_CURRENT_SOURCE_DIR}/runtime.c -o ${runtime}
    COMMAND ${emxx} ${small} -sMALLOC=emmalloc --no-entry ${objects} ${runtime} -o ${core}
        -Wl,--wrap=__cxa_allocate_exception,--wrap=__cxa_throw
        -sEXPORTED_FUNCTIONS=_malloc,_free,${exports} -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0
        -sSUPPORT_ERRNO=0 -sWASM_BIGINT -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=2MB -sTOTAL_STACK=256KB
    DEPENDS ${objects} runtime.c
    VERBATIM
    COMMENT "Linking the client core as WebAssembly")
