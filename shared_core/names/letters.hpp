#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace match3 {

/// One character of a name, with all that it may stand for.
struct Letter {
    /// A symbol, such as "$", may be meant as a letter or as a gap. Other symbols are only gaps.
    enum class Kind : std::uint8_t { letter, digit, symbol };
    /// Whether a word may begin here. At a weak edge, only one that has a real letter on its side of the edge may
    /// begin or end, so that "Ann" is a word in "Ann99" and "4ss" is none in "Cl4ss".
    enum class Edge : std::uint8_t { none, weak, strong };

    /// Without case and accents.
    char32_t plain = 0;
    std::u32string looks_like;
    Kind kind = Kind::letter;
    Edge edge = Edge::none;
    bool after_gap = false;
    std::u32string accents;
};

/// Nothing for text that is not UTF-8.
[[nodiscard]] std::vector<Letter> letters_of(std::string_view text);

/// The letter that these two look like together, or 0.
[[nodiscard]] char32_t joined(const Letter& first, const Letter& second);

}  // namespace match3
