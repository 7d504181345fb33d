#include "look_text.hpp"

#include <algorithm>

namespace match3 {
namespace {

using namespace toml_file;

constexpr std::size_t max_label_bytes = 120;
constexpr std::size_t max_tip_bytes = 400;

std::string as_line(const toml::node& node, std::string_view key, std::size_t max_length) {
    const std::string& text = as_text(node, key);
    const bool one_line = std::none_of(text.begin(), text.end(), [](unsigned char c) { return c < ' '; });
    if (text.empty() || text.size() > max_length || !one_line) {
        fail(node.source(), std::string(key) + " must be one line of 1 to " + std::to_string(max_length) + " bytes");
    }
    return text;
}

}  // namespace

Look read_look(const toml::table& document, const std::string& id, Problems& problems) {
    Look look{.title = id};
    const auto read_line = [&](std::string_view key, std::size_t max_length, std::string& value) {
        problems.read_key(document, key, [&](auto& node) { value = as_line(node, key, max_length); });
    };
    read_line("name", max_label_bytes, look.title);
    read_line("tip", max_tip_bytes, look.tip);
    read_line("theme", max_label_bytes, look.theme);
    read_line("tile", max_label_bytes, look.tile);
    // Only a client knows which names there are, and it takes "Meadow" for an unknown one.
    for (std::string* name : {&look.theme, &look.tile}) {
        for (char& c : *name) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    problems.read_key(document, "touch", [&](auto& node) {
        const toml::table& touch = as_table(node, "touch");
        problems.allow_keys(touch, {"swipe_distance", "swipe_diagonal", "swipe_straight", "tap_reach"});
        const auto read = [&](std::string_view key, float& value) {
            problems.read_key(touch, key, [&](auto& fraction) { value = as_fraction(fraction, key); });
        };
        read("swipe_distance", look.touch.swipe_distance);
        read("swipe_diagonal", look.touch.swipe_diagonal);
        read("swipe_straight", look.touch.swipe_straight);
        read("tap_reach", look.touch.tap_reach);
    });
    return look;
}

}  // namespace match3
