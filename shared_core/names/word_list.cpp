// A word list as people type one, or save one from a spreadsheet.

#include <algorithm>
#include <array>
#include <boost/algorithm/string/predicate.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <filesystem>

#include "letters.hpp"
#include "match3/names/names.hpp"

namespace match3 {
namespace {

using boost::locale::conv::utf_to_utf;

// As many as a name has.
constexpr std::size_t max_letters = 32;
// The file is of another kind, and more would tell nothing new.
constexpr std::size_t max_problems = 20;
constexpr std::size_t max_title_lines = 4;

std::optional<ListKind> kind_of_list(const std::string& file) {
    const std::string name = std::filesystem::path(file).filename();
    if (boost::istarts_with(name, "refused")) return ListKind::refused;
    if (boost::istarts_with(name, "reserved")) return ListKind::reserved;
    if (boost::istarts_with(name, "allowed")) return ListKind::allowed;
    return std::nullopt;
}

/// The line's one cell, without its comment, its bullet or number, and quotes.
std::u32string_view cell_of(std::u32string_view line) {
    constexpr std::u32string_view padding = U" \t,;、，،\"'“”„‘’\u00a0\u3000\u200b\ufeff";
    const auto trim = [&] {
        line.remove_prefix(std::min(line.find_first_not_of(padding), line.size()));
        line = line.substr(0, line.find_last_not_of(padding) + 1);
    };
    line = line.substr(0, std::min(line.find(U'#'), line.find(U"//")));
    trim();
    const std::size_t digits = std::min(line.find_first_not_of(U"0123456789"), line.size());
    const std::u32string_view mark = line.substr(digits, 2);
    if (digits == 0 ? mark == U"* " || mark == U"- " || mark == U"• " : mark == U". " || mark == U") ")
        line.remove_prefix(digits + mark.size());
    trim();
    return line;
}

bool is_heading(const std::string& cell) {
    const auto is_it = [&](const char* heading) { return boost::iequals(cell, heading); };
    return cell.ends_with(':') || cell.starts_with("sep=") ||
           std::ranges::any_of(std::array{"word", "words", "name", "names", "term", "terms"}, is_it);
}

std::optional<std::string> check_cell(std::u32string_view cell, const std::string& text) {
    if (cell.find_first_of(U",;\t|、，،") != std::u32string_view::npos)
        return in_quotes(text) + " is several words or columns; put each word on a line of its own";
    const std::size_t star = cell.find(U'*', 1);
    if (star < cell.size() - 1)
        return in_quotes(text) + " may have one * at its start and one at its end, and no other";
    if (searchable_name(text).empty()) return in_quotes(text) + " has no letter or digit; begin a comment with #";
    if (letters_of(searchable_name(text)).size() > max_letters)
        return in_quotes(text) + " is longer than any name; begin a comment with #";
    return std::nullopt;
}

}  // namespace

WordList read_word_list(std::string_view text, const std::string& file) {
    WordList list;
    const auto kind = kind_of_list(file);
    if (!kind) {
        list.problems.emplace_back(file, 0, "a word list's name must begin with refused, reserved or allowed");
        return list;
    }
    for (int number = 1; !text.empty() && list.problems.size() < max_problems; ++number) {
        const std::string bytes(text.substr(0, text.find_first_of("\r\n")));
        text.remove_prefix(bytes.size());
        text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
        const std::u32string line = utf_to_utf<char32_t>(bytes);
        if (utf_to_utf<char>(line) != bytes || bytes.find('\0') != std::string::npos) {
            list.problems.emplace_back(file, number, "this is not UTF-8; save the file as UTF-8");
            break;
        }
        const std::u32string_view cell = cell_of(line);
        const std::string word = utf_to_utf<char>(cell.data(), cell.data() + cell.size());
        if (word.empty() || (list.words.empty() && is_heading(word))) continue;
        if (list.words.size() <= max_title_lines && is_heading(word)) {
            list.problems.emplace_back(file, number,
                                       in_quotes(word) + " looks like a heading; begin it and any title with #");
        } else if (const auto cause = check_cell(cell, word)) {
            list.problems.emplace_back(file, number, *cause);
        } else {
            list.words.push_back({*kind, word, file + ":" + std::to_string(number)});
        }
    }
    return list;
}

}  // namespace match3
