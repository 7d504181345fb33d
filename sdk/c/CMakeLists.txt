# The C SDK. The target match3_sdk builds all of it, and cmake/install.cmake installs it.

set(MATCH3_SDK_NEEDS "")
if(MATCH3_BUILD_PROGRAMS)
    set(MATCH3_SDK_NEEDS REQUIRED)
endif()

find_path(MATCH3_JSON_INCLUDE_DIR nlohmann/json.hpp ${MATCH3_SDK_NEEDS})
if(NOT TARGET match3_client OR NOT MATCH3_JSON_INCLUDE_DIR)
    message(STATUS "match3: without the headers of protozero and of nlohmann/json, there is no match3::session")
    return()
endif()

match3_library(session
    SOURCES codec/binary.cpp codec/interface.cpp codec/json.cpp codec/structs.cpp codec/text_forms.cpp
            generated/calls.cpp generated/tables.cpp
            session/calls.cpp session/fairness.cpp session/interface.cpp session/lobby.cpp session/play.cpp
            session/saved.cpp session/secrets.cpp session/session.cpp session/waves.cpp
    PUBLIC match3::client
    PRIVATE match3::model $<BUILD_INTERFACE:match3::wire>)
target_include_directories(match3_session
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/generated/include>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/mobile_client/core)
target_include_directories(match3_session SYSTEM PRIVATE ${MATCH3_PROTOZERO_INCLUDE_DIR} ${MATCH3_JSON_INCLUDE_DIR})
# Most of a file's time would go into reading the same headers again.
set_target_properties(match3_session PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 POSITION_INDEPENDENT_CODE ON)
set_source_files_properties(codec/json.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# A project that fetches this one links the static libraries into a shared one of its own.
if(NOT PROJECT_IS_TOP_LEVEL)
    return()
endif()

add_custom_target(match3_sdk)

# shared_library(NAME TARGET ABOUT text [REQUIRES package] SOURCES ... INCLUDE folders...) makes libmatch3_NAME.so and
# match3-NAME.pc. abi.txt says what their version stands for.
function(shared_library name target)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "ABOUT;REQUIRES" "SOURCES;INCLUDE")
    add_library(match3_${target} SHARED ${arg_SOURCES})
    add_library(match3::${target} ALIAS match3_${target})
    add_dependencies(match3_sdk match3_${target})
    match3_set_options(match3_${target})
    set_target_properties(match3_${target} PROPERTIES
        OUTPUT_NAME match3_${name} EXPORT_NAME ${target} SOVERSION 1 LINKER_LANGUAGE CXX INTERFACE_COMPILE_FEATURES ""
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin
        # The tarball has other people's libraries in that folder.
        INSTALL_RPATH "$ORIGIN;$ORIGIN/match3" BUILD_WITH_INSTALL_RPATH ON
        LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    list(TRANSFORM arg_INCLUDE REPLACE ".+" "$<BUILD_INTERFACE:\\0>")
    target_include_directories(match3_${target} PUBLIC ${arg_INCLUDE} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})

    if(APPLE)
        target_link_options(match3_${target} PRIVATE LINKER:-exported_symbol,_match3_*)
    else()
        target_link_options(match3_${target} PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    endif()
    if(WIN32)
        # With the compiler's runtime inside, a DLL needs only Windows itself.
        set_target_properties(match3_${target} PROPERTIES PREFIX "")
        target_link_options(match3_${target} PRIVATE -static LINKER:--output-def=match3_${name}.def)
    elseif(NOT APPLE)
        # The old kind of run path also holds for what those libraries load.
        target_link_options(match3_${target} PRIVATE LINKER:--disable-new-dtags)
        if(NOT name STREQUAL client)
            set(private_libraries " -Wl,-rpath-link,\${libdir}/match3")
        endif()
    endif()

    file(RELATIVE_PATH to_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
    string(REGEX REPLACE "/$" "" to_prefix ${to_prefix})
    configure_file(library.pc.in ${PROJECT_BINARY_DIR}/pkgconfig/match3-${name}.pc @ONLY)
endfunction()

include(GNUInstallDirs)
set(here ${CMAKE_CURRENT_SOURCE_DIR})

shared_library(client client_shared
    ABOUT "A player's session with a match3 server"
    SOURCES $<TARGET_OBJECTS:match3_session> $<TARGET_OBJECTS:match3_client> $<TARGET_OBJECTS:match3_model>
    INCLUDE ${here}/include ${here}/generated/include ${PROJECT_SOURCE_DIR}/mobile_client/core/include)

if(WIN32)
    set(net_sources net/winhttp.cpp net/winhttp_exchange.cpp)
    set(net_libraries winhttp)
else()
    find_package(CURL 7.87 ${MATCH3_SDK_NEEDS})
    find_package(OpenSSL ${MATCH3_SDK_NEEDS})
    find_library(MATCH3_WSLAY wslay ${MATCH3_SDK_NEEDS})
    if(CURL_FOUND AND OpenSSL_FOUND AND MATCH3_WSLAY)
        set(net_sources net/curl.cpp net/curl_socket.cpp)
        set(net_libraries CURL::libcurl OpenSSL::Crypto ${MATCH3_WSLAY})
    endif()
endif()
if(net_sources)
    shared_library(network network
        ABOUT "WebSocket and HTTP for a match3 session" REQUIRES match3-client
        SOURCES ${net_sources} INCLUDE ${here}/net/include)
    target_link_libraries(match3_network PUBLIC match3::client_shared PRIVATE ${net_libraries})
else()
    message(STATUS "match3: without libcurl, OpenSSL and wslay, there is no match3::network")
endif()

if(TARGET match3_replay)
    shared_library(verify verify
        ABOUT "Checks match3 replays and level files"
        SOURCES verify/level.cpp verify/replay.cpp INCLUDE ${here}/verify/include)
    target_include_directories(match3_verify PRIVATE generated/include)
    target_link_libraries(match3_verify PRIVATE match3::level_file match3::replay)
endif()
