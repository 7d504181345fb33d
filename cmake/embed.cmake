# Carries a folder's files inside a program.
#
# match3_embed(TARGET FUNCTION FOLDER PATTERN DEPENDS...) adds a source that defines
#     std::span<const match3::EmbeddedFile> match3::FUNCTION();
# for the files under FOLDER that match PATTERN, in the order of their names. The folder is read at build time,
# whenever one of DEPENDS changes, by running this same file as a script.

if(NOT CMAKE_SCRIPT_MODE_FILE)
    function(match3_embed target function folder pattern)
        set(output ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
        add_custom_command(
            OUTPUT ${output}
            COMMAND ${CMAKE_COMMAND} -DFUNCTION=${function} -DFOLDER=${folder} -DPATTERN=${pattern} -DOUTPUT=${output}
                    -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
            DEPENDS ${ARGN} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
            COMMENT "Embedding ${function}"
            VERBATIM)
        target_sources(${target} PRIVATE ${output})
        set_source_files_properties(${output} PROPERTIES
            COMPILE_OPTIONS -Wno-overlength-strings SKIP_UNITY_BUILD_INCLUSION ON)
    endfunction()
    return()
endif()

file(GLOB_RECURSE names RELATIVE ${FOLDER} ${FOLDER}/${PATTERN})
if(NOT names)
    message(FATAL_ERROR "nothing to embed: no ${PATTERN} in ${FOLDER}")
endif()
set(entries "")
foreach(name IN LISTS names)
    file(READ ${FOLDER}/${name} hex HEX)
    file(SIZE ${FOLDER}/${name} size)
    string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
    string(APPEND entries "        {\"${name}\", {\"${escaped}\", ${size}}},\n")
endforeach()
file(WRITE ${OUTPUT} "#include <span>

#include \"match3/model/embedded_file.hpp\"

namespace match3 {
std::span<const EmbeddedFile> ${FUNCTION}() {
    static constexpr EmbeddedFile files[] = {
${entries}    };
    return files;
}
}  // namespace match3
")
