// A player's reports and blocks of others.

#include "server/store/reports.hpp"

#include <algorithm>

#include "server/api/player/handlers.hpp"
#include "server/messages/errors.hpp"
#include "server/services/friends.hpp"
#include "server/services/level_leaderboards.hpp"
#include "server/store/blocks.hpp"
#include "server/store/feed.hpp"
#include "server/store/games.hpp"
#include "server/store/headings.hpp"
#include "server/store/listings.hpp"
#include "server/store/players.hpp"

namespace match3::server::player_api {
namespace {

/// Whom the caller may report or block.
Result<Account, v1::Error> find_other(Database& db, const Caller& caller, const PlayerId& id) {
    if (id == caller.account.id || id == bot_id)
        return make_error(v1::ERROR_CODE_NOT_ALLOWED, "only another person can be reported or blocked");
    const auto other = players::find_to_refer_to(db, id);
    if (!other || other->deleted) return no_such("player");
    return *other;
}

/// Finds the game behind an entry, or says why the place has nothing to do with the player.
std::optional<v1::Error> find_place(Database& db, const Catalog& catalog, Report& report) {
    if (report.game) {
        const auto game = listings::find(db, *report.game);
        if (!game || game->seat_of(report.player) == nullptr) return no_such("game of that player's");
    } else if (const auto board = parse_leaderboard(report.leaderboard)) {
        const auto heading =
            headings::find(db, stored_id(db, catalog.for_player(report.player), *board), report.player);
        if (!heading || !heading->mine || !heading->mine->listed) return no_such("entry of that player's");
        report.game = heading->mine->game;
    }
    return std::nullopt;
}

bool repeats(const Report& report, const Report& earlier) {
    return report.player == earlier.player && report.kind == earlier.kind &&
           (report.kind == ReportKind::name ? report.name == earlier.name : report.game == earlier.game);
}

void tell_feed(Database& db, const Report& report) {
    Event event{EventKind::player_reported, report.utc_ms, 0, static_cast<std::int64_t>(report.kind), report.player};
    if (report.game) {
        if (const auto game = listings::find(db, *report.game); game && game->ended_ms != 0) {
            games::lock(db, game->id);
            event.game = game->number;
        }
    }
    // Retention deletes a game with its last event, so staff get the whole time to look at it.
    feed::add_placed(db, event);
    games::note_last_event(db, event.game);
}

Response file_report(Database& db, const Caller& caller, const Catalog& catalog, int per_day, Report report) {
    const auto other = find_other(db, caller, report.player);
    if (!other) return failure(other.error());
    report.reporter = caller.account.id;
    report.utc_ms = caller.utc_ms;
    report.name = other->name;
    if (report.kind == ReportKind::name && report.name.empty())
        return failure(v1::ERROR_CODE_STALE, "the player has no name");
    if (const auto error = find_place(db, catalog, report)) return failure(*error);
    const std::vector<Report> earlier = reports::made_by(db, report.reporter);
    if (std::ranges::any_of(earlier, [&](const Report& each) { return repeats(report, each); })) return nothing();
    const std::int64_t wait_ms =
        std::ssize(earlier) < per_day ? 0 : earlier[per_day - 1].utc_ms + day_ms - report.utc_ms;
    if (wait_ms > 0) {
        const std::string rule = "a player may make " + std::to_string(per_day) + " reports in 24 hours";
        return failure(rate_limited(rule, std::chrono::milliseconds(wait_ms)));
    }
    reports::add(db, report);
    tell_feed(db, report);
    return nothing();
}

Response show_blocks(Database& db, const PlayerId& player, int in_queues) {
    v1::ListBlocksResponse list;
    list.set_most(max_blocks);
    list.set_most_in_queues(in_queues);
    for (const BlockedPlayer& blocked : blocks::of(db, player)) {
        v1::BlockedPlayer& shown = *list.add_players();
        write_block(blocked, shown);
        shown.set_in_queues(list.players_size() <= in_queues);
    }
    return json(list);
}

}  // namespace

void write_block(const BlockedPlayer& blocked, v1::BlockedPlayer& out) {
    out.mutable_person()->set_player_id(to_hex(blocked.id));
    out.mutable_person()->set_name(blocked.name);
    write_time(blocked.since_ms, *out.mutable_since());
}

Answer report_player(const Call& call, const v1::ReportRequest& asked) {
    const auto player = from_hex<PlayerId>(asked.player_id());
    if (!player) return malformed("playerId must be 32 hexadecimal digits");
    if (asked.kind() == v1::REPORT_KIND_UNSPECIFIED || !v1::ReportKind_IsValid(asked.kind()))
        return malformed("kind must be REPORT_KIND_NAME or REPORT_KIND_PLAY");
    const Report report{.player = *player,
                        .kind = static_cast<ReportKind>(asked.kind()),
                        .game = from_hex<GameId>(asked.game_id()),
                        .leaderboard = asked.leaderboard()};
    const bool has_board = !report.leaderboard.empty();
    if (!asked.game_id().empty() && !report.game) return malformed("gameId must be 32 hexadecimal digits");
    if (has_board && !parse_leaderboard(report.leaderboard)) return no_such("leaderboard");
    if (report.game && has_board) return malformed("give only one of gameId and leaderboard");
    if (report.kind == ReportKind::play && !report.game && !has_board)
        return malformed("a report of play needs a gameId or a leaderboard");
    return Answer::commit(
        [report, catalog = call.services.node.catalog(), per_day = call.services.limits.reports_per_day](
            Database& db, const Caller& caller) { return file_report(db, caller, catalog, per_day, report); });
}

Answer list_blocks(const Call& call) {
    return Answer::query([in_queues = call.services.limits.queue_blocks](Database& db, const Caller& caller) {
        return show_blocks(db, caller.account.id, in_queues);
    });
}

Answer block_player(const Call& call) {
    return Answer::commit(
        [id = call.id, in_queues = call.services.limits.queue_blocks](Database& db, const Caller& caller) {
            const auto other = find_other(db, caller, id);
            if (!other) return failure(other.error());
            const std::vector<PlayerId> blocked = blocks::latest(db, caller.account.id, max_blocks);
            if (std::ssize(blocked) == max_blocks && std::ranges::count(blocked, id) == 0)
                return failure(v1::ERROR_CODE_FULL, "a player may block " + std::to_string(max_blocks) + " others");
            // Blocking somebody again makes that the latest.
            blocks::remove(db, caller.account.id, id);
            blocks::add(db, caller.account.id, id, caller.utc_ms);
            part_friends(db, caller.account.id, id);
            return show_blocks(db, caller.account.id, in_queues);
        });
}

Answer unblock_player(const Call& call) {
    return Answer::commit(
        [id = call.id, in_queues = call.services.limits.queue_blocks](Database& db, const Caller& caller) {
            blocks::remove(db, caller.account.id, id);
            return show_blocks(db, caller.account.id, in_queues);
        });
}

}  // namespace match3::server::player_api
