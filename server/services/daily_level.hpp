#pragma once

#include "server/db/database.hpp"
#include "server/services/catalog.hpp"

namespace match3::server {

/// Unless the game has daily levels of its own.
inline constexpr std::uint32_t daily_moves = 20;

/// What the level of the UTC day that holds `utc_ms` is dealt from.
[[nodiscard]] std::shared_ptr<const Level> daily_shape(const Catalog& catalog, std::int64_t utc_ms);

/// The level of the UTC day that holds `utc_ms`. The day's first call draws it from `chance`, which it does not
/// reveal, and stores it. Needs a transaction that writes.
[[nodiscard]] Catalog::Entry daily_level(Database& db, const Catalog& catalog, const Bytes<32>& chance,
                                         std::int64_t utc_ms);

}  // namespace match3::server
