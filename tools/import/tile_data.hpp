#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace match3::tools {

/// The numbers of a Tiled layer's tiles, from their text. `encoding` is "csv" or "base64", and `compression` is empty,
/// "zlib", "gzip" or "zstd". It unpacks no more than `count` need. Throws `std::invalid_argument`.
[[nodiscard]] std::vector<std::uint32_t> decode_tiles(std::string_view text, std::string_view encoding,
                                                      std::string_view compression, std::size_t count);

}  // namespace match3::tools
