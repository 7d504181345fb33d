# The golden games as a project of their own, for toolchains that have none of the programs' libraries.
cmake_minimum_required(VERSION 3.25)
project(match3_golden LANGUAGES CXX)

cmake_path(SET root NORMALIZE ${PROJECT_SOURCE_DIR}/../../..)
add_subdirectory(${root} match3)

# protozero's usual folder is /usr/include, whose other headers are for this machine only.
find_path(protozero protozero/pbf_reader.hpp PATHS /usr/include /usr/local/include NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(COPY ${protozero}/protozero DESTINATION ${PROJECT_BINARY_DIR}/include)

set(replay ${root}/shared_core/replay)
add_executable(golden
    main.cpp ../digest.cpp ../golden.cpp ../player.cpp ${replay}/level_codec.cpp ${replay}/record_codec.cpp
    ${replay}/terrain_codec.cpp)
match3_set_options(golden)
target_include_directories(golden PRIVATE ${root} ${replay}/include)
target_include_directories(golden SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/include)
target_link_libraries(golden PRIVATE match3::rules)
if(EMSCRIPTEN)
    # With the module inside the script, Debian's Emscripten runs under every Node.js.
    target_link_options(golden PRIVATE -sSINGLE_FILE -sALLOW_MEMORY_GROWTH -sEXIT_RUNTIME)
    # The package around the build folder makes every .js file a module.
    file(WRITE ${PROJECT_BINARY_DIR}/package.json "{}")
endif()

file(GLOB games CONFIGURE_DEPENDS ../games/*)
match3_embed(golden golden_files ${root}/tests/golden/games * ${games})

add_custom_target(check COMMAND golden)
