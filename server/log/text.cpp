#include "server/log/text.hpp"

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>

namespace match3::server {

std::string valid_utf8(std::string_view text) {
    return boost::locale::conv::utf_to_utf<char>(text.data(), text.data() + text.size());
}

bool is_plain_text(std::string_view text) {
    return valid_utf8(text) == text &&
           std::none_of(text.begin(), text.end(), [](unsigned char c) { return c < ' ' || c == 0x7f; });
}

std::vector<std::string> split_list(std::string_view list) {
    std::vector<std::string> words;
    while (!list.empty()) {
        const std::string_view word = list.substr(0, list.find_first_of(", \t"));
        if (!word.empty()) words.emplace_back(word);
        list.remove_prefix(std::min(word.size() + 1, list.size()));
    }
    return words;
}

}  // namespace match3::server
