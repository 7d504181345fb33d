#pragma once

// The messages that the page has under every game, and how messages are written.

#include "json_text.hpp"
#include "match3/game_folder/game_folder.hpp"

namespace match3 {

/// By the language's tag.
[[nodiscard]] const std::map<std::string, Messages, std::less<>>& page_messages();

/// Of "zero", "one", "two", "few", "many" and "other", those that the language has.
[[nodiscard]] std::vector<std::string> plural_forms(std::string_view tag);

/// A key such as "unit.move_one", in its two parts.
struct MessageKey {
    explicit MessageKey(std::string_view key);

    std::string message;
    /// Empty if it is no plural.
    std::string form;
};

/// The name in each {{name}}.
[[nodiscard]] std::set<std::string> placeholders_in(std::string_view text);

[[nodiscard]] inline std::string title_key(const std::string& level_id) {
    return "level." + level_id + ".name";
}
[[nodiscard]] inline std::string tip_key(const std::string& level_id) {
    return "level." + level_id + ".tip";
}
[[nodiscard]] inline std::string name_key(const Chapter& chapter) {
    return "chapter." + chapter.name;
}
[[nodiscard]] inline std::string theme_key(const std::string& theme) {
    return "theme." + theme;
}

}  // namespace match3
