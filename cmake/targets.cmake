# How every target of the project is declared.

if(PROJECT_IS_TOP_LEVEL)
    find_program(MATCH3_CCACHE ccache)
    if(MATCH3_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
        set(CMAKE_CXX_COMPILER_LAUNCHER ${MATCH3_CCACHE})
    endif()
endif()

function(match3_set_options target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
        # It takes a batch's sources for headers.
        $<$<CXX_COMPILER_ID:GNU>:$<$<BOOL:${CMAKE_UNITY_BUILD}>:-Wno-subobject-linkage>>
        $<$<BOOL:${MATCH3_WARNINGS_AS_ERRORS}>:-Werror>)
endfunction()

# match3_library(NAME SOURCES ... [PUBLIC libraries...] [PRIVATE libraries...]) declares match3::NAME.
#
# A folder with an include/ shows only that to those who link it. Other folders are internal to the programs,
# and their headers are named from the top of the tree.
function(match3_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;PUBLIC;PRIVATE")
    add_library(match3_${name} STATIC ${arg_SOURCES})
    add_library(match3::${name} ALIAS match3_${name})
    match3_set_options(match3_${name})
    # A project that fetches this one builds only what it links.
    if(NOT PROJECT_IS_TOP_LEVEL)
        set_target_properties(match3_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
    endif()
    if(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/include)
        target_include_directories(match3_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
    else()
        target_include_directories(match3_${name} PUBLIC ${PROJECT_SOURCE_DIR})
    endif()
    target_link_libraries(match3_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# match3_program(NAME SOURCES ... LINK libraries...) leaves NAME in bin/.
function(match3_program name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
    add_executable(${name} ${arg_SOURCES})
    match3_set_options(${name})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
    target_compile_definitions(${name} PRIVATE MATCH3_VERSION="${PROJECT_VERSION}")
    target_link_libraries(${name} PRIVATE ${arg_LINK})
endfunction()

# match3_test(NAME SOURCES ... LINK libraries...) registers each GoogleTest case in the sources with CTest.
function(match3_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
    add_executable(${name} ${arg_SOURCES})
    match3_set_options(${name})
    # Optimizing assertions would double the build's time and gain nothing.
    target_compile_options(${name} PRIVATE -O0)
    target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR})
    target_link_libraries(${name} PRIVATE ${arg_LINK} GTest::gmock GTest::gtest_main)
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
endfunction()
