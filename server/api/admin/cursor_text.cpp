// The text is parts of the form "HEX-NUMBER", joined by ".": the places, the spans and the seal. A node of release 0.1
// takes them all for places, and reads on from the first that it knows.

#include "server/api/admin/cursor_text.hpp"

#include <algorithm>

#include "server/api/parameters.hpp"

namespace match3::server::admin_api {
namespace {

using Part = FeedPlace;

constexpr std::size_t max_parts = max_timelines_in_cursor + max_spans_in_cursor + 1;
/// With the number of spans added, it marks the seal.
constexpr std::int64_t seal_mark = 0x5ea1'ed00'0000;
constexpr std::size_t hex_digits_in_seal = 15;

TimelineId bytes_of(std::int64_t number) {
    TimelineId bytes{};
    for (auto byte = bytes.rbegin(); byte != bytes.rend(); ++byte, number >>= 8)
        *byte = static_cast<std::uint8_t>(number);
    return bytes;
}

std::string join(const std::vector<Part>& parts) {
    std::string text;
    for (const auto& [bytes, number] : parts) {
        text += (text.empty() ? "" : ".") + to_hex(bytes) + "-" + std::to_string(number);
    }
    return text;
}

std::optional<std::vector<Part>> split(std::string_view text) {
    std::vector<Part> parts;
    for (std::string_view rest = text; !rest.empty();) {
        const std::string_view part = rest.substr(0, rest.find('.'));
        rest.remove_prefix(std::min(part.size() + 1, rest.size()));
        const std::size_t dash = part.find('-');
        const auto bytes = from_hex<TimelineId>(part.substr(0, dash));
        const auto number = natural_number(part.substr(dash + 1));
        if (!bytes || !number || parts.size() == max_parts) return std::nullopt;
        parts.push_back({*bytes, *number});
    }
    return join(parts) == text ? std::optional(parts) : std::nullopt;
}

}  // namespace

std::string to_text(const Cursor& cursor, const Keys& keys) {
    std::vector<Part> parts = cursor.places;
    for (const Span& span : cursor.spans) parts.push_back({bytes_of(span.start), span.id});
    parts.push_back({bytes_of(seal_mark + std::ssize(cursor.spans)), 0});
    // No request key has a space in it, so no player's token is made from this text.
    const std::string seal = keys.token_for("cursor " + join(parts));
    parts.back().position = std::stoll(seal.substr(0, hex_digits_in_seal), nullptr, 16);
    return join(parts);
}

Result<Cursor, BadCursor> read_cursor(std::string_view text, const Keys& keys) {
    const auto parts = split(text);
    if (!parts) return BadCursor::malformed;
    const std::int64_t spans = parts->empty() ? 0 : number_in(parts->back().timeline) - seal_mark;
    if (spans < 1 || spans > static_cast<std::int64_t>(max_spans_in_cursor)) {
        if (parts->size() > max_timelines_in_cursor) return BadCursor::malformed;
        return Cursor{*parts};
    }
    if (std::ssize(*parts) < spans + 2) return BadCursor::malformed;
    const auto seal = parts->end() - 1;
    Cursor cursor{{parts->begin(), seal - spans}};
    for (auto span = seal - spans; span != seal; ++span) {
        cursor.spans.push_back({number_in(span->timeline), span->position});
    }
    // Comparing hashes tells a timing attack nothing about the seal.
    if (token_hash(to_text(cursor, keys)) != token_hash(text)) return BadCursor::wrong_seal;
    return cursor;
}

}  // namespace match3::server::admin_api
