#include "match3/toml_file/secrets.hpp"

#include "match3/toml_file/file_problem.hpp"

namespace match3 {

std::string read_secret(const std::string& path) {
    constexpr std::size_t max_secret_file_bytes = 4 * 1024;
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    constexpr const char* blanks = " \t\r\n";
    std::string text = read_file(path, max_secret_file_bytes);
    if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
    text.erase(text.find_last_not_of(blanks) + 1);
    return text.erase(0, text.find_first_not_of(blanks));
}

// A password may hold any character, so this hides too much rather than too little.
std::string without_passwords(std::string_view message) {
    constexpr std::string_view hidden = "PASSWORD";
    constexpr std::string_view keyword = "password=";
    std::string text(message);
    if (const std::size_t scheme = text.find("://"); scheme != std::string::npos) {
        const std::size_t colon = text.find(':', scheme + 1);
        const std::size_t at = text.rfind('@');
        if (at != std::string::npos && colon < at) text.replace(colon + 1, at - colon - 1, hidden);
    }
    if (const std::size_t found = text.find(keyword); found != std::string::npos) {
        const std::size_t start = found + keyword.size();
        text.replace(start, text.find('\n', start) - start, hidden);
    }
    return text;
}

}  // namespace match3
