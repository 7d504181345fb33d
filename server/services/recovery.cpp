#include "server/services/recovery.hpp"

#include <deque>
#include <map>
#include "server/db/migrations.hpp"
#include "server/log/log.hpp"
#include "server/services/checkpoints.hpp"
#include "server/services/restores.hpp"
#include "server/store/backups.hpp"
#include "server/store/epochs.hpp"
#include "server/store/games.hpp"
#include "server/store/log_row.hpp"
#include "server/store/timelines.hpp"

namespace match3::server {
namespace {

/// What an epoch's log holds for one of its games.
struct Logged {
    std::vector<Addition> additions;
    bool damaged = false;
    /// The last row with an entry for it.
    std::int64_t position = 0;
};

/// Returns false if a game had to be set aside.
bool checkpoint_log(Database& db, Epoch epoch, std::int64_t utc_ms) {
    // Games that have ended or changed owner had a checkpoint then, so their entries are skipped.
    std::map<GameNumber, Logged> owned;
    for (const GameNumber game : games::owned_by(db, epoch)) owned[game];

    std::deque<std::string> kept;
    std::int64_t last_unreadable = 0;
    epochs::read_log(db, epoch, [&](std::int64_t position, std::string_view entries, std::uint32_t games_crc) {
        const LogRow read = read_log_row(kept.emplace_back(entries), games_crc);
        if (read.unreadable) last_unreadable = position;
        for (const GameNumber number : read.damaged) {
            if (const auto game = owned.find(number); game != owned.end()) game->second.damaged = true;
        }
        for (const Addition& addition : read.intact) {
            const auto game = owned.find(addition.game);
            if (game == owned.end()) continue;
            game->second.additions.push_back(addition);
            game->second.position = position;
        }
    });

    bool whole = true;
    std::vector<std::pair<GameNumber, const Logged*>> intact;
    for (const auto& [game, logged] : owned) {
        // A later entry would show whether an unreadable row held any of this game. Without one, going on might take
        // back a move that the player has seen.
        if (logged.damaged || (last_unreadable != 0 && logged.position <= last_unreadable)) {
            set_aside(db, game,
                      logged.damaged ? "an entry of its log is damaged"
                                     : "an unreadable row of the log may hold its last move",
                      utc_ms);
            whole = false;
        } else if (!logged.additions.empty()) {
            intact.emplace_back(game, &logged);
        }
    }
    db.interleave(intact.size(), [&](std::size_t index) {
        const auto [game, logged] = intact[index];
        if (!checkpoint(db, game, logged->additions, utc_ms)) whole = false;
    });
    return whole;
}

}  // namespace

void prepare_database(Database& db, const TimelineId& fresh, std::int64_t utc_ms) {
    migrate(db);
    if (timelines::latest(db).empty()) timelines::begin(db, fresh, false);
    const auto taken_ms = backups::take_mark(db);
    if (!taken_ms) return;
    epochs::forget_all(db);
    log::info("restored", {{"void_games", carry_out_restore(db, {*taken_ms, utc_ms}, fresh, utc_ms)}});
}

Epoch begin_epoch(Database& db, const Membership* membership, std::int64_t utc_ms) {
    if (membership == nullptr) {
        // The lock on the data folder shows that no other node is alive.
        for (const Epoch old : epochs::all_open(db)) close_epoch(db, old, utc_ms);
        return epochs::open(db);
    }
    check_release(db);
    for (const Member& member : epochs::members(db)) {
        if (member.identity.node == membership->identity.node) close_epoch(db, member.epoch, utc_ms);
    }
    return epochs::open(db, membership->identity, db.shared_time_ms(utc_ms) + membership->lease_ms);
}

void close_epoch(Database& db, Epoch epoch, std::int64_t utc_ms) {
    const auto heartbeat = epochs::close(db, epoch);
    if (!heartbeat) return;
    const bool whole = checkpoint_log(db, epoch, utc_ms);
    games::release_all(db, epoch, *heartbeat);
    // A damaged log is kept for whoever repairs it. Nothing reads it again.
    if (whole) epochs::delete_log(db, epoch);
}

std::optional<Epoch> close_expired_epoch(Database& db, std::int64_t utc_ms) {
    const Epoch expired = epochs::find_expired(db, db.shared_time_ms(utc_ms));
    if (expired == 0) return std::nullopt;
    // Its log may be in a form that this release would take for damage.
    check_release(db);
    close_epoch(db, expired, utc_ms);
    return expired;
}

}  // namespace match3::server
