# A project that wants only the rules needs nothing but a compiler.
find_path(MATCH3_PROTOZERO_INCLUDE_DIR protozero/pbf_reader.hpp)
if(NOT MATCH3_PROTOZERO_INCLUDE_DIR AND NOT MATCH3_BUILD_PROGRAMS)
    message(STATUS "match3: protozero's headers were not found, so there is no match3::client")
    return()
endif()

add_subdirectory(core)

if(MATCH3_BUILD_PROGRAMS)
    add_subdirectory(web)
endif()
