#pragma once

// Whether a picture or a sound is what its name says. All of these throw a `FileProblem` that names `file` if not.

#include <string>
#include <string_view>

namespace match3 {

struct PictureFacts {
    /// Such as "image/png".
    std::string type;
    /// Only known for PNG and WebP.
    int width = 0;
    int height = 0;
};

PictureFacts check_picture(std::string_view bytes, const std::string& file);
void check_sound(std::string_view bytes, const std::string& file);

/// It must also hold no script, and refer to nothing outside itself.
void check_svg(std::string_view text, const std::string& file);

}  // namespace match3
