# What "cmake --install" lays down, in three components:
#   server     the two programs and the manual, which is all that the image has
#   sdk        the shared libraries, with the C headers and their files for pkg-config
#   libraries  the static libraries, and the targets of both kinds for find_package(match3)

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# The rules' headers use the model's, so it comes along.
foreach(name model rules client session)
    if(NOT TARGET match3_${name})
        continue()
    endif()
    # An app links these into a shared library of its own.
    set_target_properties(match3_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
    install(TARGETS match3_${name} EXPORT match3 COMPONENT libraries INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endforeach()
install(DIRECTORY shared_core/model/include/ shared_core/rules/include/ TYPE INCLUDE COMPONENT libraries
    PATTERN embedded_file.hpp EXCLUDE)
if(TARGET match3_client)
    install(DIRECTORY mobile_client/core/include/ TYPE INCLUDE COMPONENT sdk)
endif()

# Without this, such code may not inline its own functions.
set_target_properties(match3_model match3_rules PROPERTIES CXX_VISIBILITY_PRESET hidden)

# install_shared(NAME TARGET HEADER_FOLDERS...)
function(install_shared name target)
    if(NOT TARGET match3_${target})
        return()
    endif()
    set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME sdk)
    install(TARGETS match3_${target} EXPORT match3 INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(DIRECTORY ${ARGN} TYPE INCLUDE)
    install(FILES ${PROJECT_BINARY_DIR}/pkgconfig/match3-${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
    if(WIN32)
        install(FILES ${PROJECT_BINARY_DIR}/match3_${name}.def TYPE LIB)
    endif()
endfunction()
install_shared(client client_shared sdk/c/include/ sdk/c/generated/include/)
install_shared(network network sdk/c/net/include/)
install_shared(verify verify sdk/c/verify/include/)
install(DIRECTORY examples/c/ DESTINATION ${CMAKE_INSTALL_DOCDIR}/examples/c COMPONENT sdk)

set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/match3)
install(EXPORT match3 NAMESPACE match3:: FILE match3-config.cmake DESTINATION ${config_folder} COMPONENT libraries)
write_basic_package_version_file(match3-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/match3-config-version.cmake DESTINATION ${config_folder} COMPONENT libraries)

set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/package)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/packaging/finish.cmake)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

if(WIN32)
    install(FILES docs/c-sdk.md TYPE DOC COMPONENT sdk)
    set(CPACK_GENERATOR ZIP)
    set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} match3 sdk /)
    set(CPACK_PACKAGE_FILE_NAME match3-sdk-${PROJECT_VERSION}-windows-${CMAKE_SYSTEM_PROCESSOR})
    include(CPack)
endif()

if(NOT MATCH3_BUILD_PROGRAMS)
    return()
endif()

# libmatch3_verify is made of the same objects as the programs, so nothing is compiled twice.
set_target_properties(match3_level_file match3_replay match3_toml_file PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)

# The tarball brings shared libraries of its own in that folder. The old kind of run path also holds for what they load.
# Linking with it at once avoids CMake's placeholder, which would have the built programs search the current folder.
set_target_properties(match3-server match3 PROPERTIES
    INSTALL_RPATH $ORIGIN/../lib/match3 INSTALL_RPATH_USE_LINK_PATH ON BUILD_WITH_INSTALL_RPATH ON)
set_property(TARGET match3-server match3 APPEND PROPERTY LINK_OPTIONS LINKER:--disable-new-dtags)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME server)
install(TARGETS match3-server match3)
install(FILES packaging/kubernetes.yaml packaging/match3.service packaging/match3.toml
    DESTINATION ${CMAKE_INSTALL_DATADIR}/match3)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "authoritative match-3 game server")
set(CPACK_PACKAGE_DESCRIPTION "The server with its web client and embedded database, the match3 command,
the C SDK, and the rules and the client as libraries for CMake projects.")
set(CPACK_PACKAGE_CONTACT "The match3 project")
set(CPACK_PACKAGE_FILE_NAME match3-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The certificates are for a database on another host, for webhooks, and for "match3 verify --url https://...".
set(CPACK_DEBIAN_PACKAGE_DEPENDS "passwd, ca-certificates, tzdata")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA conffiles postinst postrm prerm)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA PREPEND ${PROJECT_SOURCE_DIR}/packaging/deb/)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
