# The notices of other people's work that is compiled or bundled into our own files. A shared library is not among
# them: its Debian package has its notice, and finish.cmake copies that into the tarball.

cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH checkout)

function(add_notice file title text)
    string(REPEAT = 100 rule)
    file(APPEND ${file} "\n${rule}\n${title}\n${rule}\n\n${text}\n")
endfunction()

# A package that has no file for its license has the notices at the top of its sources.
function(npm_notice folder result)
    file(GLOB licenses ${folder}/LICENSE* ${folder}/NOTICE*)
    set(notice "")
    foreach(license IN LISTS licenses)
        file(READ ${license} text)
        string(APPEND notice "${text}")
    endforeach()
    if(NOT licenses AND folder MATCHES "@bufbuild/protobuf$")
        foreach(source index.js wire/varint.js)
            file(READ ${folder}/dist/esm/${source} text)
            string(REGEX MATCH "^(//[^\n]*\n)+" text "${text}")
            string(APPEND notice "${text}\n")
        endforeach()
    endif()
    if(notice STREQUAL "")
        message(FATAL_ERROR "${folder} has no license to put among the notices")
    endif()
    set(${result} "${notice}" PARENT_SCOPE)
endfunction()

# write_notices(PREFIX DEBIAN packages... [NPM folders...])
#
# They are one file with this name, since Debian's slim images drop all else from share/doc.
function(write_notices prefix)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "DEBIAN;NPM")
    set(file ${prefix}/share/doc/match3/copyright)
    file(WRITE ${file} "match3 holds parts of the works below, under these notices.\n")
    foreach(package IN LISTS arg_DEBIAN)
        file(READ /usr/share/doc/${package}/copyright text)
        add_notice(${file} "Debian's ${package}" "${text}")
    endforeach()
    foreach(folder IN LISTS arg_NPM)
        npm_notice(${folder} text)
        string(REGEX REPLACE ".*/node_modules/" "" name ${folder})
        add_notice(${file} "npm's ${name}" "${text}")
    endforeach()
    # Several of them only refer to it.
    file(READ /usr/share/common-licenses/Apache-2.0 text)
    add_notice(${file} "The Apache License" "${text}")
endfunction()

function(write_server_notices prefix)
    # Emscripten's libraries and toml++ are in the pages' WebAssembly, and Unicode's data in the filter of names. Boost's
    # license asks for no notice in compiled code.
    set(packages emscripten libcli11-dev libfmt-dev libicu72 libprotobuf-dev libprotozero-dev libspdlog-dev libtomlplusplus-dev)
    if(EXISTS ${prefix}/lib/libmatch3_session.a)
        list(APPEND packages nlohmann-json3-dev)
    endif()
    # All that is not only for development goes into the pages.
    execute_process(COMMAND npm ls --omit=dev --all --parseable
        WORKING_DIRECTORY ${checkout} OUTPUT_VARIABLE listing COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCHALL "[^\n]*/node_modules/[^\n]*" folders "${listing}")
    write_notices(${prefix} DEBIAN ${packages} NPM ${folders})
endfunction()
