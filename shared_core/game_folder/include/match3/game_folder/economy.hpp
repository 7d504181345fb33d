#pragma once

// A game's items, with every price and reward.

#include <algorithm>
#include <optional>
#include <vector>

#include "match3/model/items.hpp"
#include "match3/rules/boosters.hpp"

namespace match3 {

// Each is read with every wallet, or shown on one screen.
inline constexpr std::size_t max_item_kinds = 200;
inline constexpr std::size_t max_offers = 500;
inline constexpr std::size_t max_item_name_length = 40;
/// Of one item, in a price, a reward or a grant.
inline constexpr std::int64_t max_amount = 1'000'000'000;

struct ShopOffer {
    std::string name;
    /// For players. It may be empty.
    std::string title;
    Items price;
    Items gives;
};

/// Amounts for the first time, the second, and so on. The last stands for all later ones too.
struct Ladder {
    std::vector<Items> steps;

    /// From 0.
    [[nodiscard]] Items at(std::size_t step) const {
        return steps.empty() ? Items() : steps[std::min(step, steps.size() - 1)];
    }
};

struct Economy {
    /// In the order of game.toml, and then the boosters that it names with no table of their own.
    std::vector<ItemKind> items;
    Items campaign_cost;

    /// Empty if none are sold.
    Ladder continue_prices;
    std::uint32_t continue_moves = 5;
    std::uint32_t continue_seconds = 120;

    /// These three go by the chapter.
    Ladder first_win;
    Ladder star;
    Ladder chapter;
    /// For each day in a row. After the last, it starts over.
    std::vector<Items> streak;

    /// In the order of game.toml.
    std::vector<ShopOffer> offers;

    /// Null if there is none.
    [[nodiscard]] const ItemKind* find_item(std::string_view name) const;
    [[nodiscard]] const ShopOffer* find_offer(std::string_view name) const;
};

// The keys of their names in a game's languages/.
[[nodiscard]] inline std::string translation_key(const ItemKind& kind) {
    return "item." + kind.name;
}
[[nodiscard]] inline std::string translation_key(const ShopOffer& offer) {
    return "shop." + offer.name;
}

/// The booster that an item of this name is, if any.
[[nodiscard]] std::optional<Booster> booster_named(std::string_view item);

}  // namespace match3
