#include "server/services/level_leaderboards.hpp"

#include "server/store/level_versions.hpp"

namespace match3::server {

Leaderboard leaderboard_to_enter(Database& db, Leaderboard board) {
    if (board.kind != LeaderboardKind::level || board.version.empty()) return board;
    std::string first = level_versions::of(db, board.id);
    if (first.empty()) {
        // Another node may be entering another version.
        level_versions::offer(db, board.id, board.version);
        first = level_versions::of(db, board.id);
    }
    return first == board.version ? board : level_leaderboard(board.subject(), board.version);
}

Leaderboard present_leaderboard(const Catalog::Entry& level, std::string_view first_version) {
    const bool is_first = first_version.empty() || first_version == level.version;
    return is_first ? level_leaderboard(level.id) : level_leaderboard(level.id, level.version);
}

std::string stored_id(Database& db, const Catalog& catalog, const Leaderboard& asked) {
    if (asked.kind != LeaderboardKind::level) return asked.id;
    const std::string plain = level_leaderboard(asked.subject()).id;
    const std::string first = level_versions::of(db, plain);
    if (!asked.version.empty()) return asked.version == first ? plain : asked.id;
    const Catalog::Entry* level = catalog.find(asked.subject());
    return level != nullptr ? present_leaderboard(*level, first).id : plain;
}

std::string shown_id(const Catalog& catalog, const Leaderboard& stored) {
    const Catalog::Entry* level = stored.version.empty() ? nullptr : catalog.find(stored.subject());
    if (level == nullptr || level->version == stored.version) return stored.id;
    return level_leaderboard(level->id, stored.version).id;
}

void add_missing_versions(Database& db, const Catalog& catalog) {
    for (const auto& [id, bytes] : level_versions::unversioned(db)) {
        const auto board = parse_leaderboard(id);
        if (!board || !board->version.empty()) continue;
        if (const auto played = decode_level(bytes)) {
            level_versions::offer(db, id, play_version((*played)->spec()));
        } else if (const Catalog::Entry* level = catalog.find(board->subject())) {
            level_versions::offer(db, id, level->version);
        }
    }
}

}  // namespace match3::server
