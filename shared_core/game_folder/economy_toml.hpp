#pragma once

#include "match3/game_folder/economy.hpp"
#include "section.hpp"

namespace match3 {

/// Reads [items], [campaign], [continues], [rewards] and [offers]. Pictures must be among the `files`.
[[nodiscard]] Economy read_economy(Section& top, const GameFiles& files);

/// A table such as { coins = 30 }, which may be empty. It names the economy's items, or boosters, which then join them.
[[nodiscard]] Items as_items(const toml::node& node, std::string_view key, Economy& economy);
/// The same for what a player is to pay, which cannot be a spell.
[[nodiscard]] Items as_price(const toml::node& node, std::string_view key, Economy& economy);

}  // namespace match3
