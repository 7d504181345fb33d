#include "letters.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <boost/locale/encoding_utf.hpp>
#include <cstdlib>
#include <map>
#include <memory>
#include <span>
#include <utility>

#include "match3/model/embedded_file.hpp"
#include "match3/names/names.hpp"

namespace match3 {

std::span<const EmbeddedFile> look_alike_files();

namespace {

using boost::locale::conv::utf_to_utf;

constexpr bool is_between(char32_t c, char32_t first, char32_t last) {
    return c >= first && c <= last;
}

utf8proc_category_t category_of(char32_t c) {
    return utf8proc_category(static_cast<utf8proc_int32_t>(c));
}

std::u32string transformed(std::string_view text, int options) {
    utf8proc_uint8_t* made = nullptr;
    const auto size = utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &made,
                                   static_cast<utf8proc_option_t>(options));
    const std::unique_ptr<char, decltype(&std::free)> bytes(reinterpret_cast<char*>(made), std::free);
    return size < 0 ? U"" : utf_to_utf<char32_t>(bytes.get(), bytes.get() + size);
}

/// Each line of the files has a letter, a space, and the characters that look like it.
std::u32string looks_of(char32_t c) {
    static const auto table = [] {
        std::map<char32_t, std::u32string> looks;
        for (const EmbeddedFile& file : look_alike_files()) {
            const std::u32string text = utf_to_utf<char32_t>(std::string(file.bytes));
            for (std::size_t at = 0, end = 0; at < text.size(); at = end + 1) {
                end = std::min(text.find(U'\n', at), text.size());
                if (text[at] == U'#') continue;
                for (std::size_t i = at + 2; i < end; ++i) looks[text[i]] += text[at];
            }
        }
        return looks;
    }();
    const auto found = table.find(c);
    return found != table.end() ? found->second : U"";
}

/// The marks of most other scripts are their vowels.
bool is_accent(char32_t c) {
    const auto category = category_of(c);
    const bool is_mark = category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_ME;
    return is_mark && !is_between(c, 0x900, 0x1aaf);
}

/// These only make a word look or sound longer.
bool is_lengthening(char32_t c) {
    return c == U'\u0640' || c == U'\u30fc';
}

/// Japanese and Arabic write the same word with either of these.
char32_t usual_form(char32_t c) {
    constexpr std::u32string_view variants = U"ぁぃぅぇぉっゃゅょゎىیةکٱ";
    constexpr std::u32string_view usual = U"あいうえおつやゆよわييهكا";
    if (is_between(c, U'ァ', U'ヶ')) c -= U'ァ' - U'ぁ';
    // Letters in black circles, in black squares and for flags, which Unicode does not count as forms of letters.
    for (const char32_t a : {U'\U0001f150', U'\U0001f170', U'\U0001f1e6'}) {
        if (is_between(c, a, a + (U'z' - U'a'))) return U'a' + (c - a);
    }
    const std::size_t place = variants.find(c);
    return place != std::u32string_view::npos ? usual[place] : c;
}

/// Japanese has no spaces, but often begins a word in another script.
int script_of(char32_t c) {
    constexpr std::array<std::pair<char32_t, char32_t>, 4> ranges{
        {{0x600, 0x6ff}, {0x3041, 0x309f}, {0x30a0, 0x30ff}, {0x3400, 0x9fff}}};
    const auto has_it = [c](const auto& range) { return is_between(c, range.first, range.second); };
    return static_cast<int>(std::ranges::find_if(ranges, has_it) - ranges.begin());
}

/// Without case, and with its accents apart.
std::u32string parts_of(char32_t c) {
    const bool is_syllable = is_between(c, 0x3041, 0x30ff) || is_between(c, 0xac00, 0xd7af);
    if (is_syllable) return {c};
    return transformed(utf_to_utf<char>(&c, &c + 1), UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD);
}

/// `written` has each letter as it was in the text.
Letter::Edge edge_before(const std::vector<Letter>& letters, const std::u32string& written, std::size_t at) {
    using enum Letter::Kind;
    using Edge = Letter::Edge;
    if (at == 0 || letters[at].after_gap) return Edge::strong;
    const auto is = [&](std::size_t i, utf8proc_category_t category) {
        return i < written.size() && category_of(written[i]) == category;
    };
    const bool begins_capitalized = is(at - 1, UTF8PROC_CATEGORY_LL) || is(at + 1, UTF8PROC_CATEGORY_LL);
    if (is(at, UTF8PROC_CATEGORY_LU) && begins_capitalized) return Edge::strong;
    const Letter::Kind before = letters[at - 1].kind;
    const Letter::Kind after = letters[at].kind;
    if (before == letter && after == letter)
        return script_of(written[at - 1]) != script_of(written[at]) ? Edge::strong : Edge::none;
    if (before == digit && after == digit) return Edge::none;
    if (before != letter && after != letter) return written[at - 1] != written[at] ? Edge::strong : Edge::none;
    // One digit between two letters stands for a letter.
    const std::size_t other = before == letter ? at : at - 1;
    const auto joins_letter = [&](std::size_t i, std::size_t later) {
        return i < letters.size() && letters[i].kind == letter && !letters[later].after_gap;
    };
    const bool is_inside = other > 0 && joins_letter(other - 1, other) && joins_letter(other + 1, other + 1);
    return letters[other].kind == digit && is_inside ? Edge::none : Edge::weak;
}

Letter::Kind kind_of(char32_t c) {
    const auto category = category_of(c);
    if (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_ME) return Letter::Kind::letter;
    return category >= UTF8PROC_CATEGORY_ND && category <= UTF8PROC_CATEGORY_NO ? Letter::Kind::digit
                                                                                : Letter::Kind::symbol;
}

}  // namespace

std::vector<Letter> letters_of(std::string_view text) {
    std::vector<Letter> letters;
    std::u32string written;
    bool gap = false;
    for (const char32_t c : transformed(text, UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_IGNORE)) {
        for (const char32_t part : parts_of(c)) {
            if (is_accent(part) && !letters.empty()) letters.back().accents += part;
            if (is_accent(part) || is_lengthening(part)) continue;
            const char32_t plain = usual_form(part);
            Letter letter{plain, looks_of(c) + (plain != c ? looks_of(plain) : U""), kind_of(plain)};
            const bool is_gap = letter.kind == Letter::Kind::symbol && letter.looks_like.empty();
            letter.after_gap = std::exchange(gap, is_gap);
            if (is_gap) continue;
            letters.push_back(std::move(letter));
            written += c;
        }
    }
    for (std::size_t at = 0; at < letters.size(); ++at) {
        letters[at].edge = edge_before(letters, written, at);
        // Only among capitals, or "flick" would be another word.
        if (written[at] == U'l' && category_of(written[at + 1]) == UTF8PROC_CATEGORY_LU) letters[at].looks_like += U'i';
    }
    return letters;
}

char32_t joined(const Letter& first, const Letter& second) {
    for (const std::u32string_view pair : {U"rnm", U"vvw", U"phf"}) {
        if (first.plain == pair[0] && second.plain == pair[1] && !second.after_gap) return pair[2];
    }
    return 0;
}

std::string searchable_name(std::string_view name) {
    std::u32string text;
    for (const Letter& letter : letters_of(name)) {
        if (letter.kind != Letter::Kind::symbol) text += letter.plain;
    }
    return utf_to_utf<char>(text);
}

std::string skeleton_of(std::string_view name) {
    const std::vector<Letter> letters = letters_of(name);
    std::u32string text;
    for (std::size_t at = 0; at < letters.size(); ++at) {
        const Letter& letter = letters[at];
        // Such a symbol is more often an ornament than a letter.
        const bool is_outside = letter.after_gap || at == 0 || at + 1 == letters.size() || letters[at + 1].after_gap;
        const bool is_ornament = std::u32string_view(U"!*+|").find(letter.plain) != std::u32string_view::npos;
        if (is_ornament && (is_outside || letters[at + 1].kind == Letter::Kind::symbol)) continue;
        char32_t c = is_between(letter.plain, U'a', U'z') || letter.looks_like.empty() ? letter.plain
                                                                                       : letter.looks_like.front();
        if (c == U'l') c = U'i';
        if (c == U'v') c = U'u';
        if (text.empty() || text.back() != c) text += c;
    }
    // A name may be all emoji.
    return text.empty() ? std::string(name) : utf_to_utf<char>(text);
}

}  // namespace match3
