#pragma once

// Which levels of the campaign a player may play.
//
// A level is unlocked if the player has won it, or has won the level before it and has the stars for its gate. The same
// goes for the level that used to follow a won one, with the gate that it had then. So no change locks anybody out.

#include "server/db/database.hpp"
#include "server/services/catalog.hpp"

namespace match3::server {

/// Notes how the campaign differs from the last that any node served. It must run whenever a node takes a catalog.
void adopt_campaign(Database& db, const Catalog& catalog, std::int64_t utc_ms);

/// How far one player is. Levels are named by their places in the campaign. Reading it takes one query.
class CampaignProgress {
public:
    CampaignProgress(Database& db, const Catalog& catalog, const PlayerId& player);
    /// Only for asking about this one level, which costs the same however many the player has won.
    CampaignProgress(Database& db, const Catalog& catalog, const PlayerId& player, std::size_t place);

    /// All that the player has earned, on retired levels too.
    [[nodiscard]] std::uint32_t stars() const { return stars_; }
    /// Null unless it has been won.
    [[nodiscard]] const Best* best(std::size_t place) const;
    /// The fewest stars with which it is unlocked. Nothing while another level has to be won first.
    [[nodiscard]] std::optional<std::uint32_t> stars_needed(std::size_t place) const;
    [[nodiscard]] bool is_unlocked(std::size_t place) const;
    /// Its gate, or the lower one that the player found there.
    [[nodiscard]] std::uint32_t gate(std::size_t place) const;

    /// The first that has not been won, or else the last.
    [[nodiscard]] std::size_t first_not_won() const;
    /// Where the player left off: the same, but looking first beyond their latest new win.
    [[nodiscard]] std::size_t current() const;

private:
    void read(Database& db, const PlayerId& player, std::string_view level, std::string_view previous);

    Catalog catalog_;
    std::uint32_t stars_ = 0;
    std::map<std::size_t, Best> won_;
    /// The lowest gate of the former links that lead to each level.
    std::map<std::size_t, std::uint32_t> kept_;
};

}  // namespace match3::server
