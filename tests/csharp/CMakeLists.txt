# Neither .NET nor Mono can load a library that was built with a sanitizer.
if(CMAKE_CXX_FLAGS_RELEASE MATCHES -fsanitize)
    return()
endif()

# The tests look for dotnet when they run, so that nothing else needs it.
match3_js_tests(CSharp NAMES Build Package Jslib)
set(needs_dotnet CSharp.Build)
foreach(runtime IN ITEMS Dotnet Mono)
    string(TOLOWER ${runtime} name)
    match3_js_tests(CSharp.${runtime} NAMES Sdk Conformance
        ENVIRONMENT TESTED_RUNTIME=${name} TESTED_C_LIBRARY=$<TARGET_FILE:match3_client_shared>)
    set(tests CSharp.${runtime}.Sdk CSharp.${runtime}.Conformance)
    set_tests_properties(${tests} PROPERTIES FIXTURES_REQUIRED csharp)
    list(APPEND needs_dotnet ${tests})
endforeach()
set_tests_properties(CSharp.Build PROPERTIES FIXTURES_SETUP csharp)
set_tests_properties(${needs_dotnet} PROPERTIES SKIP_REGULAR_EXPRESSION "fail 0.*skipped [1-9]")
