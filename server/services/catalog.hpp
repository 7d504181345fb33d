#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "match3/level_file/level_file.hpp"
#include "server/domain/modes.hpp"
#include "server/domain/records.hpp"

namespace match3 {
struct Economy;
struct GameFolder;
}  // namespace match3

namespace match3::server {

/// A level with the bytes that stand for it in the database and in replays.
struct StoredLevel {
    std::shared_ptr<const Level> level;
    std::string bytes;
    Hash hash{};
};

/// The game on offer, ready to be looked up. Copies share contents that never change, so work on another thread takes a
/// copy, and a reload does not disturb it.
class Catalog {
public:
    struct Entry {
        std::string id;
        Look look;
        std::shared_ptr<const StoredLevel> stored;
        /// Stands for the rules, the look and whether it is in the campaign.
        std::string revision;
        /// As `play_version` gives it.
        std::string version;
        /// In the campaign, from 0.
        std::optional<std::size_t> place;
        /// The stars that it asks for, if it is the first of a chapter.
        std::uint32_t gate = 0;
        /// It is in the campaign or the practice list, so any player may practice on it.
        bool listed = false;
        /// Its LevelSummary. Encoding thousands for one answer would take most of a second.
        std::string json;
    };
    using Entries = std::map<std::string, Entry, std::less<>>;
    using List = std::vector<const Entry*>;

    /// For a large game this takes a while, so it is not for the node's thread.
    explicit Catalog(GameFolder game);

    [[nodiscard]] const GameFolder& game() const;
    /// The items, and every price and reward that holds for the player.
    [[nodiscard]] const Economy& economy(const PlayerId& player) const;
    [[nodiscard]] const Entries& all() const;
    [[nodiscard]] const Entry* find(std::string_view id) const;
    /// Also for a level that is not here, such as a day's or a retired one.
    [[nodiscard]] Look look_of(const std::string& id) const;
    /// The same for a game's level, which may be the version of an experiment's arm.
    [[nodiscard]] Look look_of(const Opening& opening) const;

    /// Whether an experiment gives some players another version of a level.
    [[nodiscard]] bool varies_levels() const;
    /// The same game, where `find`, `campaign` and `practice` give the versions of the player's arms.
    [[nodiscard]] Catalog for_player(const PlayerId& player) const;

    /// In the order of play.
    [[nodiscard]] const List& campaign() const;
    /// The place of each chapter's first level.
    [[nodiscard]] const std::vector<std::size_t>& chapter_starts() const;
    [[nodiscard]] const List& practice() const;
    /// Those that the days' levels are dealt from, if the game has its own.
    [[nodiscard]] const List& daily() const;
    /// The id that the mode's setting names, or else the game.
    [[nodiscard]] const std::string& mode_level(Mode mode, const ModeSettings& settings) const;

private:
    struct Contents;

    struct OwnLevels;

    std::shared_ptr<const Contents> contents_;
    /// Null unless it is for a player who has another version of some level.
    std::shared_ptr<const OwnLevels> own_;
};

}  // namespace match3::server
