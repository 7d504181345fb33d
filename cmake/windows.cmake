# Builds the C SDK for 64-bit Windows 10 or later with Debian's mingw-w64. scripts/windows.sh uses it.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)

# These two are only headers. The others in their folder are for Linux, so the compiler must not be shown that.
set(borrowed_headers ${CMAKE_BINARY_DIR}/borrowed)
file(MAKE_DIRECTORY ${borrowed_headers})
foreach(library nlohmann protozero)
    file(CREATE_LINK /usr/include/${library} ${borrowed_headers}/${library} SYMBOLIC)
endforeach()
set(MATCH3_JSON_INCLUDE_DIR ${borrowed_headers} CACHE PATH "")
set(MATCH3_PROTOZERO_INCLUDE_DIR ${borrowed_headers} CACHE PATH "")
