#pragma once

#include <array>
#include <ctime>
#include <string>

namespace match3::server {

/// The present, as a Date header has it. The names are English because the server sets no locale.
inline std::string http_date() {
    const std::time_t now = std::time(nullptr);
    std::tm utc{};
    std::array<char, 32> text{};
    return {text.data(), std::strftime(text.data(), text.size(), "%a, %d %b %Y %H:%M:%S GMT", gmtime_r(&now, &utc))};
}

}  // namespace match3::server
