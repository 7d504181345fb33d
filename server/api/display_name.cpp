#include "server/api/display_name.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <boost/locale/encoding_utf.hpp>

#include "server/log/text.hpp"

namespace match3::server {
namespace {

// Nothing is refused for being unknown to utf8proc, so that a script or an emoji that Unicode adds later works too.

// Burmese, Hebrew and Tibetan need four. A taller pile covers the lines above and below.
constexpr int max_stacked_marks = 4;
// With those that stand beside the letter, of which Burmese needs up to three more.
constexpr int max_marks = 8;

const utf8proc_property_t& properties_of(char32_t c) {
    return *utf8proc_get_property(static_cast<utf8proc_int32_t>(c));
}

bool is_in(char32_t c, std::initializer_list<utf8proc_category_t> categories) {
    return std::ranges::find(categories, properties_of(c).category) != categories.end();
}

bool is_space(char32_t c) {
    return is_in(c, {UTF8PROC_CATEGORY_ZS});
}

bool is_control(char32_t c) {
    const bool deprecated_format = c >= 0x206a && c <= 0x206f;
    const bool annotation = c >= 0xfff9 && c <= 0xfffb;
    return is_in(c, {UTF8PROC_CATEGORY_CC, UTF8PROC_CATEGORY_ZL, UTF8PROC_CATEGORY_ZP}) || deprecated_format ||
           annotation;
}

/// These would reorder the text that stands next to the name.
bool is_direction_control(char32_t c) {
    constexpr std::array classes{UTF8PROC_BIDI_CLASS_LRE, UTF8PROC_BIDI_CLASS_LRO, UTF8PROC_BIDI_CLASS_RLE,
                                 UTF8PROC_BIDI_CLASS_RLO, UTF8PROC_BIDI_CLASS_PDF, UTF8PROC_BIDI_CLASS_LRI,
                                 UTF8PROC_BIDI_CLASS_RLI, UTF8PROC_BIDI_CLASS_FSI, UTF8PROC_BIDI_CLASS_PDI};
    return std::ranges::find(classes, properties_of(c).bidi_class) != classes.end();
}

bool is_private_or_noncharacter(char32_t c) {
    return is_in(c, {UTF8PROC_CATEGORY_CO}) || (c >= 0xfdd0 && c <= 0xfdef) || (c & 0xfffe) == 0xfffe;
}

/// Persian, Sinhala and emoji need some of these.
bool is_invisible(char32_t c) {
    constexpr char32_t blank_braille = 0x2800;
    constexpr char32_t null_notehead = 0x1d159;
    constexpr char32_t plane_of_tags = 14;
    return properties_of(c).ignorable != 0 || c == blank_braille || c == null_notehead || c >> 16 == plane_of_tags;
}

bool is_stacked_mark(char32_t c) {
    // New scripts and emoji go into later planes. What is still added to the first is often a mark.
    const bool may_be_one = c <= 0xffff && is_in(c, {UTF8PROC_CATEGORY_CN});
    return is_in(c, {UTF8PROC_CATEGORY_MN, UTF8PROC_CATEGORY_ME}) || may_be_one;
}

}  // namespace

Result<std::string, NameProblem> read_display_name(std::string_view text) {
    using boost::locale::conv::utf_to_utf;
    using enum NameProblem::Kind;
    if (valid_utf8(text) != text) return NameProblem{bad_character, "the name is not well-formed UTF-8"};
    std::u32string name = utf_to_utf<char32_t>(text.data(), text.data() + text.size());
    name.erase(std::find_if_not(name.rbegin(), name.rend(), is_space).base(), name.end());
    name.erase(name.begin(), std::find_if_not(name.begin(), name.end(), is_space));
    if (name.size() > max_name_code_points) {
        return NameProblem{too_long, "a name has at most " + std::to_string(max_name_code_points) + " characters"};
    }
    bool shows = text.empty();
    int marks = 0;
    int stacked = 0;
    for (const char32_t c : name) {
        if (is_control(c)) return NameProblem{bad_character, "a name cannot hold line breaks or control characters"};
        if (is_direction_control(c)) return NameProblem{bad_character, "a name cannot override the direction of text"};
        if (is_private_or_noncharacter(c))
            return NameProblem{bad_character, "a name cannot hold private-use characters or noncharacters"};
        if (is_invisible(c)) continue;
        if (is_stacked_mark(c)) {
            ++marks;
            ++stacked;
        } else if (is_in(c, {UTF8PROC_CATEGORY_MC})) {
            ++marks;
        } else {
            marks = stacked = 0;
            shows = shows || !is_space(c);
        }
        if (stacked > max_stacked_marks || marks > max_marks) {
            return NameProblem{too_many_marks, "the name has too many accents or other marks on one letter"};
        }
    }
    if (!shows) return NameProblem{invisible, "a name needs a character that can be seen"};
    return utf_to_utf<char>(name);
}

}  // namespace match3::server
