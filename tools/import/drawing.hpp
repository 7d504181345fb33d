#pragma once

// A level as another program drew it, on its way to a level file.

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace match3::tools {

struct DrawnCell {
    /// Empty if nothing was drawn there.
    std::string symbol;
    /// In the source, or 0.
    int line = 0;
    /// Of a cell in which nothing else was drawn, as marks.
    std::string walls;
};

struct Drawing {
    /// Of equal lengths.
    std::vector<std::vector<DrawnCell>> rows;
    /// Keys, which may be dotted, with their values as they were typed.
    std::vector<std::pair<std::string, std::string>> settings;
    /// What was left out or assumed, each as a sentence.
    std::vector<std::string> notes;
};

// Each of these throws `FileProblem`.

/// Tells a Tiled map from a spreadsheet's grid by its contents. `property` holds a tile's symbol, and `path` leads to
/// the tilesets.
[[nodiscard]] Drawing read_drawing(std::string bytes, const std::string& path, const std::string& property);

/// Its settings, as lines of TOML.
[[nodiscard]] std::string settings_text(const Drawing& drawing, const std::string& path);

void check_size(const std::string& path, std::int64_t width, std::int64_t height);

/// The level's file, with `blank` in each empty cell. It adds to the notes.
[[nodiscard]] std::string write_level(Drawing& drawing, const std::string& path, const std::string& blank);

}  // namespace match3::tools
