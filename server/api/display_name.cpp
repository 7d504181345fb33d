#include "server/api/display_name.hpp"

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <span>

#include "server/log/text.hpp"

namespace match3::server {
namespace {

// These lists name what is refused, and not what is allowed, so that a script that Unicode adds later works too.
struct Range {
    char32_t first;
    char32_t last;
};

constexpr Range controls[] = {{0x00, 0x1f}, {0x7f, 0x9f}, {0x2028, 0x2029}, {0x206a, 0x206f}, {0xfff9, 0xfffb}};
// They would reorder the text that stands next to the name.
constexpr Range direction_controls[] = {{0x202a, 0x202e}, {0x2066, 0x2069}};
// Private use, and what Unicode will never assign.
constexpr Range not_text[] = {{0xe000, 0xf8ff}, {0xfdd0, 0xfdef}, {0xfffe, 0xffff}, {0xf0000, 0x10ffff}};
constexpr Range spaces[] = {{0x20, 0x20},     {0xa0, 0xa0},     {0x1680, 0x1680}, {0x2000, 0x200a},
                            {0x202f, 0x202f}, {0x205f, 0x205f}, {0x3000, 0x3000}};
// Unicode's default ignorable code points, and two that are drawn blank. Persian, Sinhala and emoji need some of them.
constexpr Range invisible[] = {
    {0xad, 0xad},     {0x34f, 0x34f},   {0x61c, 0x61c},     {0x115f, 0x1160},   {0x17b4, 0x17b5},   {0x180b, 0x180f},
    {0x200b, 0x200f}, {0x2060, 0x2065}, {0x2800, 0x2800},   {0x3164, 0x3164},   {0xfe00, 0xfe0f},   {0xfeff, 0xfeff},
    {0xffa0, 0xffa0}, {0xfff0, 0xfff8}, {0x1bca0, 0x1bca3}, {0x1d159, 0x1d159}, {0x1d173, 0x1d17a}, {0xe0000, 0xe0fff}};
// The marks that go with any letter.
constexpr Range accents[] = {{0x300, 0x36f},   {0x483, 0x489},   {0x1ab0, 0x1aff},
                             {0x1dc0, 0x1dff}, {0x20d0, 0x20ff}, {0xfe20, 0xfe2f}};
// Vietnamese needs two. A taller pile covers the lines above and below.
constexpr int max_accents_in_a_row = 4;

bool within(std::span<const Range> ranges, char32_t c) {
    return std::any_of(ranges.begin(), ranges.end(), [c](Range range) { return c >= range.first && c <= range.last; });
}

}  // namespace

Result<std::string, NameProblem> read_display_name(std::string_view text) {
    using boost::locale::conv::utf_to_utf;
    if (valid_utf8(text) != text) return NameProblem{"the name is not well-formed UTF-8"};
    std::u32string name = utf_to_utf<char32_t>(text.data(), text.data() + text.size());
    const auto is_space = [](char32_t c) { return within(spaces, c); };
    name.erase(std::find_if_not(name.rbegin(), name.rend(), is_space).base(), name.end());
    name.erase(name.begin(), std::find_if_not(name.begin(), name.end(), is_space));
    if (name.size() > max_name_code_points) {
        return NameProblem{"a name has at most " + std::to_string(max_name_code_points) + " characters"};
    }
    bool shows = text.empty();
    int pile = 0;
    for (const char32_t c : name) {
        if (within(controls, c)) return NameProblem{"a name cannot hold line breaks or control characters"};
        if (within(direction_controls, c)) return NameProblem{"a name cannot override the direction of text"};
        if (within(not_text, c)) return NameProblem{"a name cannot hold private-use characters or noncharacters"};
        if (within(invisible, c)) continue;
        pile = within(accents, c) ? pile + 1 : 0;
        if (pile > max_accents_in_a_row) return NameProblem{"the name has too many accents on one letter"};
        shows = shows || (pile == 0 && !is_space(c));
    }
    if (!shows) return NameProblem{"a name needs a character that can be seen"};
    return utf_to_utf<char>(name);
}

}  // namespace match3::server
