#pragma once

// What the map and the practice list share.

#include "match3/game_folder/translations.hpp"
#include "match3/v1/api.pb.h"
#include "server/api/parameters.hpp"
#include "server/services/catalog.hpp"

namespace match3::server::player_api {

struct LevelPage {
    /// From 0.
    std::optional<std::size_t> start;
    std::size_t count = 0;
    std::string language;
};

/// From the parameters "first", "limit" and "language".
[[nodiscard]] Result<LevelPage, v1::Error> read_level_page(const Parameters& parameters);

[[nodiscard]] v1::LevelSummary summary_of(const Catalog::Entry& level, const Translator& translator);

}  // namespace match3::server::player_api
