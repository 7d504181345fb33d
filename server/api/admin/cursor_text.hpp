#pragma once

// A cursor as a backend holds it. It is sealed, since a cursor can prove a loss, which makes games void.

#include "server/domain/feed.hpp"
#include "server/services/keys.hpp"

namespace match3::server::admin_api {

[[nodiscard]] std::string to_text(const Cursor& cursor, const Keys& keys);

enum class BadCursor : std::uint8_t { malformed, wrong_seal };

/// One that has no seal, as those of release 0.1 have not, is given no spans.
[[nodiscard]] Result<Cursor, BadCursor> read_cursor(std::string_view text, const Keys& keys);

}  // namespace match3::server::admin_api
