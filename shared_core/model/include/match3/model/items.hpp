#pragma once

// What players own: currencies, lives, spells and boosters.

#include <cstdint>
#include <map>
#include <string>

namespace match3 {

/// An amount of each item, by its name.
using Items = std::map<std::string, std::int64_t, std::less<>>;

/// What time does to an item. At the defaults, nothing.
struct ItemTiming {
    /// One is added in each such period, while the player has fewer than `most`.
    std::int64_t refill_ms = 0;
    std::int64_t most = 0;
    /// For a spell: the item that no game costs while it lasts. A spell is counted in minutes, which run out.
    std::string unlimited;

    [[nodiscard]] bool refills() const { return refill_ms != 0; }
    [[nodiscard]] bool is_spell() const { return !unlimited.empty(); }

    friend bool operator==(const ItemTiming&, const ItemTiming&) = default;
};

struct ItemKind {
    /// As in game.toml, where a booster has the name that level files give it.
    std::string name;
    /// What a player has of it at first.
    std::int64_t start = 0;
    ItemTiming timing;
    /// These two are for players, and may be empty. The picture is a path in the game's folder.
    std::string title;
    std::string picture;
};

}  // namespace match3
