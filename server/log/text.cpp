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

}  // namespace match3::server
