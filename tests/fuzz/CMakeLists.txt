match3_library(fuzz_targets
    SOURCES beast_frames.cpp file_targets.cpp frames_target.cpp server_targets.cpp stage.cpp client_target.cpp session_target.cpp entry.cpp
    PRIVATE match3::simulated_machine match3::net match3::proto match3::session match3::bots)
target_compile_definitions(match3_fuzz_targets PRIVATE MATCH3_LEVELS="${PROJECT_SOURCE_DIR}/game/levels")

match3_test(fuzz_tests SOURCES targets_test.cpp LINK match3::fuzz_targets)
target_compile_definitions(fuzz_tests PRIVATE MATCH3_FOUND="${CMAKE_CURRENT_SOURCE_DIR}/found")

if(CMAKE_CXX_FLAGS_RELEASE MATCHES fuzzer-no-link)
    match3_program(match3-fuzzer SOURCES entry.cpp LINK match3::fuzz_targets)
    target_link_options(match3-fuzzer PRIVATE -fsanitize=fuzzer)
endif()
