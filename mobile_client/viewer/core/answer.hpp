#pragma once

// How the viewer's module and the editor's give bytes to their pages.

#include <string>
#include <string_view>

#ifdef __EMSCRIPTEN__
#define MATCH3_EXPORT extern "C" __attribute__((used, visibility("default")))
#else
#define MATCH3_EXPORT extern "C"
#endif

namespace match3::viewer {

/// Valid until the next call.
struct Answer {
    const char* data;
    std::size_t size;
};

inline const Answer* answer(std::string_view bytes) {
    static std::string kept;
    static Answer shown;
    kept = bytes;
    shown = {kept.data(), kept.size()};
    return &shown;
}

}  // namespace match3::viewer
