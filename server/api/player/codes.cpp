#include "server/api/player/codes.hpp"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>

namespace match3::server::player_api {
namespace {

// Crockford's base 32, which has no two characters that look alike.
constexpr std::string_view code_alphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
constexpr std::size_t code_group = 4;
// Far more than a code in wide letters. Normalizing takes quadratic time for a run of accents, on the node's thread.
constexpr std::size_t max_typed_code_bytes = 512;

}  // namespace

std::string make_code(std::span<const std::uint8_t> random) {
    std::string code;
    for (const std::uint8_t byte : random) code += code_alphabet[byte % code_alphabet.size()];
    return in_groups(code);
}

std::string in_groups(std::string_view plain) {
    std::string code;
    for (const char c : plain) {
        if (code.size() % (code_group + 1) == code_group) code += '-';
        code += c;
    }
    return code;
}

std::string plain_code(std::string_view typed) {
    if (typed.size() > max_typed_code_bytes) return {};
    // A Japanese keyboard types wide letters, and a notes app turns hyphens into dashes and adds line breaks.
    const std::string text(typed);
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> narrow(
        utf8proc_NFKC(reinterpret_cast<const utf8proc_uint8_t*>(text.c_str())), std::free);
    std::string code;
    for (char c : std::string_view(narrow ? reinterpret_cast<const char*>(narrow.get()) : "")) {
        if (c >= 'a' && c <= 'z') c = static_cast<char>(c - 'a' + 'A');
        if (c == 'O') c = '0';
        if (c == 'I' || c == 'L') c = '1';
        if ((c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z')) code += c;
    }
    return code;
}

}  // namespace match3::server::player_api
