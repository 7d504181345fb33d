#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "server/net/http.hpp"

namespace match3::server {

/// The most is for what is compressed once, and the least for what is compressed for each request.
enum class Effort : std::uint8_t { least, most };

/// Whether its Accept-Encoding names it, other than to refuse it with "q=0".
[[nodiscard]] bool accepts_encoding(const Request& request, std::string_view encoding);
[[nodiscard]] inline bool accepts_gzip(const Request& request) {
    return accepts_encoding(request, "gzip");
}

/// Empty if the result would be no smaller.
[[nodiscard]] std::string gzip(std::string_view bytes, Effort effort);

/// For a large answer that a phone waits for. `accepted` is what `accepts_gzip` said of the request.
[[nodiscard]] Response compressed(Response response, bool accepted);

}  // namespace match3::server
