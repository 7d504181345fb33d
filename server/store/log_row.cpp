#include "server/store/log_row.hpp"

#include <zlib.h>

#include <protozero/buffer_string.hpp>
#include <protozero/varint.hpp>

namespace match3::server {
namespace {

constexpr std::size_t crc_size = 4;

std::string crc_bytes(std::uint32_t crc) {
    return {static_cast<char>(crc), static_cast<char>(crc >> 8), static_cast<char>(crc >> 16),
            static_cast<char>(crc >> 24)};
}

std::uint32_t crc_of(std::string_view bytes) {
    return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

/// Gives `visit` each addition with its whole entry, and returns the CRC of the games that it met.
template <class Visit>
std::uint32_t for_each_entry(std::string_view entries, Visit visit) {
    std::string games;
    const char* const end = entries.data() + entries.size();
    try {
        for (const char* at = entries.data(); at != end;) {
            const char* const start = at;
            const std::uint64_t game = protozero::decode_varint(&at, end);
            const std::uint64_t offset = protozero::decode_varint(&at, end);
            const std::uint64_t size = protozero::decode_varint(&at, end);
            const auto left = static_cast<std::uint64_t>(end - at);
            if (left < crc_size || size > left - crc_size) break;
            const Addition addition{static_cast<GameNumber>(game), static_cast<std::int64_t>(offset), {at, size}};
            at += size + crc_size;
            protozero::add_varint_to_buffer(&games, game);
            visit(addition, std::string_view(start, static_cast<std::size_t>(at - start)));
        }
    } catch (const protozero::exception&) {  // NOLINT(bugprone-empty-catch)
        // The games met so far will not give the row's CRC, which is how the caller finds out.
    }
    return crc_of(games);
}

}  // namespace

void append_to_log(std::string& entries, const Addition& addition) {
    const std::size_t start = entries.size();
    protozero::add_varint_to_buffer(&entries, addition.game);
    protozero::add_varint_to_buffer(&entries, addition.offset);
    protozero::add_varint_to_buffer(&entries, addition.bytes.size());
    entries += addition.bytes;
    entries += crc_bytes(crc_of(std::string_view(entries).substr(start)));
}

std::uint32_t crc_of_games(std::string_view entries) {
    return for_each_entry(entries, [](const Addition&, std::string_view) {});
}

LogRow read_log_row(std::string_view entries, std::uint32_t games_crc) {
    LogRow row;
    const std::uint32_t found = for_each_entry(entries, [&](const Addition& addition, std::string_view entry) {
        if (entry.ends_with(crc_bytes(crc_of(entry.substr(0, entry.size() - crc_size))))) {
            row.intact.push_back(addition);
        } else {
            row.damaged.push_back(addition.game);
        }
    });
    row.unreadable = found != games_crc;
    if (row.unreadable) row.damaged.clear();
    return row;
}

}  // namespace match3::server
