#include "match3/toml_file/toml_file.hpp"

#include <algorithm>

namespace match3::toml_file {
namespace {

// The parser bounds the nesting of values, but overflows its stack on a long enough dotted key.
constexpr std::ptrdiff_t max_dots_in_keys = 1'000;

/// Counts the dots on every line that could hold a key, which errs on the safe side without parsing.
void bound_key_depth(std::string_view text, const std::string& file) {
    std::ptrdiff_t dots = 0;
    for (int number = 1; !text.empty(); ++number) {
        const std::string_view line = text.substr(0, text.find('\n'));
        if (line.find_first_of("=[") != std::string_view::npos || line.size() > max_dots_in_keys) {
            dots += std::count(line.begin(), line.end(), '.');
        }
        if (dots > max_dots_in_keys) throw FileProblem(file, number, "the keys are nested too deeply");
        text.remove_prefix(std::min(line.size() + 1, text.size()));
    }
}

/// Word processors and web pages put in characters that look like TOML's own, and the parser's words do not show that.
std::string lookalike_hint(std::string_view text, int line) {
    for (; line > 1 && text.find('\n') != std::string_view::npos; --line) text.remove_prefix(text.find('\n') + 1);
    text = text.substr(0, text.find('\n'));
    const auto has = [&](std::string_view character) { return text.find(character) != std::string_view::npos; };
    if (has("\u00a0")) return "; this line has a no-break space, so type its spaces again";
    if (has("\u201c") || has("\u201d") || has("\u2018"))
        return "; this line has curly quotes, where TOML needs straight ones";
    return "";
}

[[noreturn]] void expected(const toml::node& node, std::string_view name, const std::string& what) {
    fail(node.source(), std::string(name) + " must be " + what);
}

}  // namespace

toml::table parse(std::string_view text, const std::string& file) {
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff")) {
        throw FileProblem(file, 1, "the file is in UTF-16; save it as UTF-8");
    }
    bound_key_depth(text, file);
    try {
        return toml::parse(text, std::string_view(file));
    } catch (const toml::parse_error& error) {
        const auto line = static_cast<int>(error.source().begin.line);
        throw FileProblem(file, line, std::string(error.description()) + lookalike_hint(text, line));
    }
}

void fail(const toml::source_region& where, const std::string& message) {
    throw FileProblem(where.path ? *where.path : std::string(), static_cast<int>(where.begin.line), message);
}

void allow_keys(const toml::table& table, std::span<const std::string_view> known) {
    for (const auto& [key, value] : table) {
        if (std::find(known.begin(), known.end(), key.str()) == known.end()) {
            fail(key.source(), unknown("key", key.str(), known));
        }
    }
}

const toml::table& as_table(const toml::node& node, std::string_view name) {
    if (!node.is_table()) expected(node, name, "a table, as in { key = value }");
    return *node.as_table();
}

const toml::array& as_list(const toml::node& node, std::string_view name) {
    if (!node.is_array()) expected(node, name, "a list in square brackets");
    return *node.as_array();
}

const std::string& as_text(const toml::node& node, std::string_view name) {
    if (!node.is_string()) expected(node, name, "text in quotes");
    return node.as_string()->get();
}

bool as_flag(const toml::node& node, std::string_view name) {
    if (!node.is_boolean()) expected(node, name, "true or false");
    return node.as_boolean()->get();
}

std::int64_t as_integer(const toml::node& node, std::string_view name, std::int64_t least, std::int64_t most) {
    const auto* number = node.as_integer();
    if (number == nullptr || number->get() < least || number->get() > most) {
        expected(node, name,
                 "a whole number from " + std::to_string(least) + " to " + std::to_string(most) +
                     (node.is_string() ? ", without quotes" : ""));
    }
    return number->get();
}

float as_fraction(const toml::node& node, std::string_view name) {
    const double number = node.is_number() ? node.value_or(-1.0) : -1.0;
    if (!(number >= 0 && number <= 1)) expected(node, name, "a number from 0 to 1");
    return static_cast<float>(number);
}

int as_choice(const toml::node& node, std::string_view name, std::initializer_list<std::string_view> words) {
    const std::string& text = as_text(node, name);
    const auto* found =
        std::find_if(words.begin(), words.end(), [&](auto word) { return upper_case(word) == upper_case(text); });
    if (found == words.end()) fail(node.source(), unknown(name, text, {words.begin(), words.size()}));
    return static_cast<int>(found - words.begin());
}

std::string upper_case(std::string_view text) {
    std::string upper(text);
    for (char& c : upper) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    return upper;
}

}  // namespace match3::toml_file
