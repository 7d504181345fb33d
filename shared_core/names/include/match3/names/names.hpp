#pragma once

// Which names players may choose. docs/names.md has the rules.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "match3/toml_file/file_problem.hpp"

namespace match3 {

/// A reserved word would let a name pass for that of staff or of the bot.
enum class ListKind : std::uint8_t { refused, reserved, allowed };

/// One line of a word list.
struct ListedWord {
    ListKind kind{};
    /// With its stars, if it has any.
    std::string text;
    /// "FILE:LINE".
    std::string source;
};

struct WordList {
    std::vector<ListedWord> words;
    std::vector<FileProblem> problems;
};

/// The file's name says which kind of list it is.
[[nodiscard]] WordList read_word_list(std::string_view text, const std::string& file);

class WordIndex;

/// The built-in lists, and a game's. Copies share their contents.
class NameFilter {
public:
    NameFilter() = default;
    explicit NameFilter(const std::vector<ListedWord>& games_own);

    /// The word for which the name is refused, if there is one.
    [[nodiscard]] std::optional<ListedWord> objection_to(std::string_view name) const;

private:
    std::shared_ptr<const WordIndex> own_;
};

/// Only the letters and digits, without case or accents.
[[nodiscard]] std::string searchable_name(std::string_view name);
/// The same for names that differ only in case, accents, look-alikes, spacing and repeated letters.
[[nodiscard]] std::string skeleton_of(std::string_view name);

}  // namespace match3
