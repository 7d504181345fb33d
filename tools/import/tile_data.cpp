#include "tools/import/tile_data.hpp"

#include <sodium.h>
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <charconv>
#include <stdexcept>
#include <string>

#include "match3/toml_file/file_problem.hpp"

namespace match3::tools {
namespace {

using Buffer = std::vector<unsigned char>;

constexpr std::size_t bytes_per_tile = 4;

std::vector<std::uint32_t> from_csv(std::string_view text) {
    constexpr std::string_view between = ", \t\r\n";
    std::vector<std::uint32_t> tiles;
    for (std::size_t at = text.find_first_not_of(between); at != std::string_view::npos;) {
        const std::string_view number = text.substr(at, text.find_first_of(between, at) - at);
        const auto [end, error] = std::from_chars(number.data(), number.data() + number.size(), tiles.emplace_back());
        if (error != std::errc() || end != number.data() + number.size()) {
            throw std::invalid_argument(in_quotes(number) + " is not the number of a tile");
        }
        at = text.find_first_not_of(between, at + number.size());
    }
    return tiles;
}

Buffer from_base64(std::string_view text) {
    Buffer bytes(text.size() + 1);
    std::size_t size = 0;
    if (sodium_base642bin(bytes.data(), bytes.size(), text.data(), text.size(), " \t\r\n", &size, nullptr,
                          sodium_base64_VARIANT_ORIGINAL) != 0) {
        throw std::invalid_argument("its data is not base64");
    }
    bytes.resize(size);
    return bytes;
}

Buffer unpack(Buffer packed, std::string_view compression, std::size_t most) {
    if (compression.empty()) return packed;
    Buffer bytes(most);
    bool whole = false;
    if (compression == "zstd") {
        const std::size_t size = ZSTD_decompress(bytes.data(), bytes.size(), packed.data(), packed.size());
        whole = ZSTD_isError(size) == 0;
        bytes.resize(whole ? size : 0);
    } else if (compression == "zlib" || compression == "gzip") {
        constexpr int either_header = MAX_WBITS + 32;
        z_stream stream{};
        stream.next_in = packed.data();
        stream.avail_in = static_cast<uInt>(packed.size());
        stream.next_out = bytes.data();
        stream.avail_out = static_cast<uInt>(bytes.size());
        whole = inflateInit2(&stream, either_header) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
        bytes.resize(stream.total_out);
        inflateEnd(&stream);
    } else {
        throw std::invalid_argument("unknown compression " + in_quotes(compression));
    }
    if (!whole) throw std::invalid_argument("its " + std::string(compression) + " data is damaged, or too long");
    return bytes;
}

}  // namespace

std::vector<std::uint32_t> decode_tiles(std::string_view text, std::string_view encoding, std::string_view compression,
                                        std::size_t count) {
    if (encoding.empty() || encoding == "csv") return from_csv(text);
    if (encoding != "base64") throw std::invalid_argument("unknown encoding " + in_quotes(encoding));
    const Buffer bytes = unpack(from_base64(text), compression, count * bytes_per_tile);
    if (bytes.size() % bytes_per_tile != 0) throw std::invalid_argument("its data ends in the middle of a tile");
    std::vector<std::uint32_t> tiles(bytes.size() / bytes_per_tile);
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        tiles[i / bytes_per_tile] |= std::uint32_t{bytes[i]} << 8 * (i % bytes_per_tile);
    }
    return tiles;
}

}  // namespace match3::tools
