#pragma once

// What players do about each other: reports and blocks.

#include "server/domain/actions.hpp"
#include "server/domain/records.hpp"

namespace match3::server {

inline constexpr int max_blocks = 200;
/// Open or closed. The log of actions keeps what came of them.
inline constexpr int keep_reports_days = 90;

/// Numbered as in the schema.
enum class ReportKind : std::uint8_t { name = 1, play };

struct Report {
    PlayerId player{};
    PlayerId reporter{};
    ReportKind kind{};
    std::int64_t utc_ms = 0;
    /// The player's, at that time.
    std::string name;
    std::optional<GameId> game;
    std::string leaderboard;
    std::optional<ActionId> closed_by;
    /// Once it is stored.
    std::int64_t number = 0;
};

/// The open reports of one player.
struct ReportGroup {
    PlayerId player{};
    std::int64_t reports = 0;
    std::int64_t reporters = 0;
};

struct BlockedPlayer {
    PlayerId id{};
    std::string name;
    std::int64_t since_ms = 0;
};

}  // namespace match3::server
