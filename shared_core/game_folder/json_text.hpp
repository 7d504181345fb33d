#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace match3 {

/// A value in JSON that a person wrote, with its line.
struct JsonNode {
    enum class Kind : std::uint8_t { other, number, text, list, object };

    /// The last, as in a browser, if an object has the key twice.
    [[nodiscard]] const JsonNode* find(std::string_view name) const;

    Kind kind = Kind::other;
    int line = 1;
    /// In an object.
    std::string key;
    std::string text;
    double number = 0;
    std::vector<JsonNode> children;
};

/// Throws a `FileProblem` that names `file`.
[[nodiscard]] JsonNode parse_json(std::string_view text, const std::string& file);

}  // namespace match3
