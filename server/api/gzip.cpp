#include "server/api/gzip.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include "match3/model/check.hpp"

namespace match3::server {

bool accepts_encoding(const Request& request, std::string_view encoding) {
    const std::string_view header = request.accept_encoding;
    const std::size_t start = header.find(encoding);
    if (start == std::string_view::npos) return false;
    const std::string_view entry = header.substr(start, header.find(',', start) - start);
    const std::size_t weight = entry.find('=');
    return weight == std::string_view::npos || entry.find_first_of("123456789", weight) != std::string_view::npos;
}

std::string gzip(std::string_view bytes, Effort effort) {
    constexpr int gzip_framing = 16;
    z_stream stream{};
    MATCH3_CHECK(deflateInit2(&stream, effort == Effort::most ? Z_BEST_COMPRESSION : Z_BEST_SPEED, Z_DEFLATED,
                              MAX_WBITS + gzip_framing, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY) == Z_OK);
    std::string packed(bytes.size(), '\0');
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_in = stream.avail_out = static_cast<uInt>(bytes.size());
    packed.resize(deflate(&stream, Z_FINISH) == Z_STREAM_END ? stream.total_out : 0);
    deflateEnd(&stream);
    return packed;
}

Response compressed(Response response, bool accepted) {
    response.headers.emplace_back("Vary", "Accept-Encoding");
    if (std::string packed = accepted ? gzip(response.body, Effort::least) : ""; !packed.empty()) {
        response.body = std::move(packed);
        response.headers.emplace_back("Content-Encoding", "gzip");
    }
    return response;
}

}  // namespace match3::server
