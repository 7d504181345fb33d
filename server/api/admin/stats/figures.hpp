#pragma once

// Stored sums as the figures that people read.

#include "match3/v1/stats.pb.h"
#include "server/net/http.hpp"
#include "server/services/catalog.hpp"
#include "server/store/level_stats.hpp"

namespace match3::server::admin_api {

/// `total` must not be 0.
[[nodiscard]] v1::Share share_with_interval(std::int64_t count, std::int64_t total);

/// The players whose latest game of the campaign was on each level, and who may yet come back.
using RecentStops = std::map<LevelVersion, std::int64_t>;
[[nodiscard]] RecentStops recent_stops(Database& db, std::int64_t utc_ms);

/// A level with its versions, from all of its rows.
[[nodiscard]] v1::LevelStats level_figures(const std::string& level, const std::vector<level_stats::Stored>& rows,
                                           const RecentStops& stops, const Catalog& catalog);

/// A rate as a field of CSV: empty if the share is absent.
[[nodiscard]] std::string rate_field(const v1::Share& share, double rate);
[[nodiscard]] Response csv_file(std::string_view name, std::string text);

}  // namespace match3::server::admin_api
