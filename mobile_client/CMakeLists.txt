add_subdirectory(core)

if(MATCH3_BUILD_PROGRAMS)
    add_subdirectory(web)
endif()
