// Bytes and times as text. What cannot be read gives nothing.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace match3::sdk {

// The years 1 to 9999, as for protobuf's Timestamp.
inline constexpr std::int64_t earliest_ms = -62'135'596'800'000;
inline constexpr std::int64_t latest_ms = 253'402'300'799'999;

[[nodiscard]] std::string hex_of(std::string_view bytes);
[[nodiscard]] std::optional<std::string> read_hex(std::string_view text);

[[nodiscard]] std::string base64_of(std::string_view bytes);
[[nodiscard]] std::optional<std::string> read_base64(std::string_view text);

/// RFC 3339, in UTC.
[[nodiscard]] std::string time_text_of(std::int64_t ms);
[[nodiscard]] std::optional<std::int64_t> read_time_text(std::string_view text);

/// Fit to stand as one segment of a URL's path, or as a value in its query.
[[nodiscard]] std::string escaped_for_url(std::string_view text);

/// Whether it is all printable ASCII with no space, and so cannot break out of a header or a line.
[[nodiscard]] bool is_one_word(std::string_view text);

}  // namespace match3::sdk
