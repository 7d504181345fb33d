# CPack runs this on the installed files, just before it packs them. It adds what only one kind of package has.

include(${CMAKE_CURRENT_LIST_DIR}/notices.cmake)

set(root ${CPACK_TEMPORARY_DIRECTORY})

if(CPACK_GENERATOR STREQUAL ZIP)
    write_notices(${root} DEBIAN libprotozero-dev nlohmann-json3-dev mingw-w64-common gcc-mingw-w64-base)
    return()
endif()

if(CPACK_GENERATOR STREQUAL DEB)
    write_server_notices(${root}/usr)
    file(MAKE_DIRECTORY ${root}/lib/systemd/system ${root}/etc/match3)
    file(RENAME ${root}/usr/share/match3/match3.service ${root}/lib/systemd/system/match3.service)
    file(RENAME ${root}/usr/share/match3/match3.toml ${root}/etc/match3/match3.toml)
    file(REMOVE_RECURSE ${root}/usr/share/match3)
    return()
endif()

write_server_notices(${root})

# A tarball cannot ask for other packages, so it carries every library but those of C and C++ themselves.
file(GLOB our_libraries ${root}/lib/libmatch3_*.so.*)
file(GET_RUNTIME_DEPENDENCIES
    EXECUTABLES ${root}/bin/match3-server ${root}/bin/match3
    LIBRARIES ${our_libraries}
    RESOLVED_DEPENDENCIES_VAR libraries
    PRE_EXCLUDE_REGEXES "^ld-" "^libmatch3_" "^lib(c|m|resolv|gcc_s|stdc\\+\\+)\\.so")
file(MAKE_DIRECTORY ${root}/lib/match3 ${root}/share/doc/match3/licenses)
foreach(library IN LISTS libraries)
    cmake_path(GET library FILENAME name)
    file(COPY_FILE ${library} ${root}/lib/match3/${name})
    execute_process(COMMAND dpkg-query --search */${name} OUTPUT_VARIABLE owner COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCH "^[^:]+" owner ${owner})
    file(COPY_FILE /usr/share/doc/${owner}/copyright ${root}/share/doc/match3/licenses/${owner})
endforeach()
