find_path(MATCH3_PROTOZERO_INCLUDE_DIR protozero/pbf_reader.hpp REQUIRED)

match3_library(client
    SOURCES
        play/events.cpp play/interface.cpp play/link.cpp play/mirror.cpp play/seat.cpp
        view/choreography.cpp view/effects.cpp view/falls.cpp view/finale.cpp view/fixtures.cpp view/gestures.cpp
        view/interface.cpp view/shots.cpp view/steps.cpp view/timeline.cpp view/tweens.cpp view/view.cpp
        view/waves.cpp
        wire/decode.cpp wire/encode.cpp wire/read_snapshot.cpp wire/read_update.cpp
    PRIVATE match3::model $<BUILD_INTERFACE:match3::wire>)
target_include_directories(match3_client PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(match3_client SYSTEM PRIVATE ${MATCH3_PROTOZERO_INCLUDE_DIR})
