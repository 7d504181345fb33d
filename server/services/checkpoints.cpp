#include "server/services/checkpoints.hpp"

#include "server/log/log.hpp"
#include "server/store/feed.hpp"
#include "server/store/games.hpp"

namespace match3::server {
namespace {

/// Returns false on a gap, or if bytes that the record already holds come again differently.
bool extend(std::string& record, const Addition& addition) {
    const auto offset = static_cast<std::size_t>(addition.offset);
    if (offset > record.size()) return false;
    const std::string_view held = std::string_view(record).substr(offset, addition.bytes.size());
    if (!addition.bytes.starts_with(held)) return false;
    record += addition.bytes.substr(held.size());
    return true;
}

}  // namespace

void set_aside(Database& db, GameNumber game, std::string_view fault, std::int64_t utc_ms) {
    const auto changed = games::set_aside(db, game, fault, utc_ms);
    if (!changed) return;
    const auto& [id, unfinished] = *changed;
    log::error("game set aside", {{"game", to_hex(id)}, {"cause", fault}});
    if (unfinished) feed::add(db, {EventKind::game_set_aside, utc_ms, game});
}

std::optional<std::string> extended_record(Database& db, GameNumber game, const std::vector<Addition>& additions,
                                           std::int64_t utc_ms) {
    std::optional<std::string> record = games::record(db, game);
    for (const Addition& addition : additions) {
        if (record && extend(*record, addition)) continue;
        set_aside(db, game, "its log does not continue its record at byte " + std::to_string(addition.offset), utc_ms);
        return std::nullopt;
    }
    return record;
}

bool checkpoint(Database& db, GameNumber game, const std::vector<Addition>& additions, std::int64_t utc_ms) {
    const auto record = extended_record(db, game, additions, utc_ms);
    if (record) games::set_record(db, game, *record, utc_ms);
    return record.has_value();
}

}  // namespace match3::server
