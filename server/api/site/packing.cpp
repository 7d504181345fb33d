#include "server/api/site/packing.hpp"

#include <brotli/encode.h>

#include <algorithm>

#include "match3/replay/crypto.hpp"
#include "server/api/site/types.hpp"

namespace match3::server {
namespace {

constexpr int quick_brotli_quality = 5;
constexpr std::size_t etag_digits = 16;
constexpr std::size_t min_hash_length = 8;

/// Pictures, sounds and fonts are compressed already.
bool is_worth_compressing(std::string_view name) {
    const std::string_view type = content_type_of(name);
    return type.starts_with("text/") || type.ends_with("json") || type.ends_with("xml") || type == "application/wasm" ||
           type == "application/octet-stream" || type == "font/ttf" || type == "font/otf";
}

/// Empty if the result would be no smaller.
std::string brotli(std::string_view bytes, Effort effort) {
    std::string packed(bytes.size(), '\0');
    std::size_t size = packed.size();
    const bool fits =
        BrotliEncoderCompress(effort == Effort::most ? BROTLI_MAX_QUALITY : quick_brotli_quality, BROTLI_DEFAULT_WINDOW,
                              BROTLI_MODE_GENERIC, bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()),
                              &size, reinterpret_cast<std::uint8_t*>(packed.data())) == BROTLI_TRUE;
    return fits && size < bytes.size() ? packed.substr(0, size) : "";
}

PackedFile without_brotli(std::string_view name, std::shared_ptr<const std::string> bytes) {
    PackedFile file{std::move(bytes)};
    file.etag = '"' + to_hex(sha256({*file.bytes})).substr(0, etag_digits) + '"';
    if (is_worth_compressing(name)) file.gzip = gzip(*file.bytes, Effort::most);
    return file;
}

}  // namespace

PackedFile pack(std::string_view name, std::shared_ptr<const std::string> bytes, Effort effort) {
    PackedFile file = without_brotli(name, std::move(bytes));
    if (is_worth_compressing(name)) file.brotli = brotli(*file.bytes, effort);
    return file;
}

PackedFile pack_built_in(std::string_view name, std::string_view bytes, std::string_view brotli) {
    PackedFile file = without_brotli(name, std::make_shared<std::string>(bytes));
    if (brotli.size() < bytes.size()) file.brotli = brotli;
    file.immutable = looks_named_by_hash(name);
    return file;
}

bool looks_named_by_hash(std::string_view name) {
    const std::string_view stem = name.substr(0, name.rfind('.'));
    const std::size_t start = stem.find_last_of("-./");
    if (start == std::string_view::npos || stem[start] == '/') return false;
    const std::string_view hash = stem.substr(start + 1);
    const auto is_unlike_a_word = [](unsigned char c) { return std::isdigit(c) != 0 || std::isupper(c) != 0; };
    return hash.size() >= min_hash_length && std::ranges::any_of(hash, is_unlike_a_word);
}

}  // namespace match3::server
