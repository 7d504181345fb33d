#pragma once

#include <string_view>

namespace match3 {

/// A file that the build put inside the program.
struct EmbeddedFile {
    std::string_view path;
    std::string_view bytes;
};

}  // namespace match3
