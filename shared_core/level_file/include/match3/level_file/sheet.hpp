#pragma once

// A board as a spreadsheet saves or copies it. `match3 level import` and pasting into the editor both read it here.

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace match3 {

struct Sheet {
    /// Of equal lengths. An empty cell has no text, and the others need not be symbols.
    std::vector<std::vector<std::string>> rows;
    /// The line that each row stands on.
    std::vector<int> lines;
    /// From rows such as `moves,20`, with their keys in lower case.
    std::vector<std::pair<std::string, std::string>> settings;
    /// What was left out, each as a sentence.
    std::vector<std::string> notes;
};

/// The key of a level file that a label such as "Moves" or "goal.jelly" stands for, if any.
[[nodiscard]] std::optional<std::string> level_key(std::string name);

/// Finds the separator, and the grid among titles, headers and notes, by where `is_symbol` finds symbols. Throws
/// `FileProblem`.
[[nodiscard]] Sheet read_sheet(std::string_view text, const std::string& path,
                               const std::function<bool(std::string_view)>& is_symbol);

}  // namespace match3
