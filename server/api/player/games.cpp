#include "server/api/player/handlers.hpp"
#include "server/cluster/game_calls.hpp"
#include "server/messages/errors.hpp"
#include "server/messages/values.hpp"
#include "server/play/live_game_list.hpp"
#include "server/store/listings.hpp"

namespace match3::server::player_api {
namespace {

// Making the list walks every game on the node's thread, so all who ask within this time share one.
constexpr Time max_list_age = std::chrono::seconds(1);

Answer send_command(const Call& call, v1::PeerCommand::Kind kind, std::uint32_t continue_number) {
    const auto check = [id = call.id](Database& db, const Caller& caller) {
        const auto game = listings::find(db, id);
        return game && game->seat_of(caller.account.id) != nullptr ? nothing() : failure(no_such("game"));
    };
    return Answer::query(check).then_defer(
        [&node = call.services.node, id = call.id, kind, continue_number](const Caller& caller, const Reply& reply) {
            if (!node.ready()) return reply(unavailable());
            v1::PeerCommand command;
            command.set_kind(kind);
            command.set_continue_number(continue_number);
            command.set_player(std::string(view(caller.account.id)));
            node.game_calls().command(id, command,
                                      [reply](const auto& done) { reply(done ? nothing() : failure(done.error())); });
        });
}

}  // namespace

std::optional<GameListing> find_for(Database& db, const PlayerId& player, const GameId& id) {
    auto game = listings::find(db, id);
    const bool allowed = game && (game->seat_of(player) != nullptr || (game->watchable && game->end_reason));
    return allowed ? game : std::nullopt;
}

void write_summary(const GameListing& game, const PlayerId& player, v1::GameSummary& out) {
    out.set_game_id(to_hex(game.id));
    out.set_mode(static_cast<v1::Mode>(game.mode));
    out.set_level(game.level);
    write_time(game.created_ms, *out.mutable_created());
    out.set_rated(game.rated);
    if (game.challenge) out.set_challenge(to_hex(*game.challenge));
    out.set_voided(game.voided);
    out.set_by_backend(game.ordered);
    out.set_competition(game.competition);
    out.set_ranked_try(spec_of(game.mode).levels == LevelSource::daily && game.seats[0].ranked);
    // Or players could pick their opponents by them.
    const bool shows_ratings = game.ordered || !game.awaits_seats;
    if (game.end_reason) out.set_reason(static_cast<v1::EndReason>(*game.end_reason));
    for (const SeatListing& seat : game.seats) {
        if (seat.player == player && game.end_reason) {
            write_result(seat.result, *out.mutable_result());
            out.mutable_leaderboards()->Add(seat.leaderboards.begin(), seat.leaderboards.end());
        }
        if (game.seats.size() == 1) break;
        v1::SeatSummary& shown = *out.add_seats();
        write_person(seat, *shown.mutable_person());
        if (game.end_reason) write_result(seat.result, *shown.mutable_result());
        if (seat.rating && shows_ratings) write_rating(*seat.rating, *shown.mutable_rating());
        shown.set_rating_change(seat.rating_change);
    }
}

Answer list_games(const Call& call) {
    const auto before = read_page_start(call.parameters, "before");
    if (!before) return before.error();
    const auto show = [before = *before](Database& db, const Caller& caller) {
        v1::ListGamesResponse list;
        for (const auto& game : listings::before(db, caller.account.id, before, games_per_page, Audience::player))
            write_summary(game, caller.account.id, *list.add_games());
        return json(list);
    };
    return Answer::query(show).gzipped();
}

Answer get_game(const Call& call) {
    return Answer::query([id = call.id](Database& db, const Caller& caller) {
        const auto game = find_for(db, caller.account.id, id);
        if (!game) return failure(no_such("game"));
        if (game->void_reason) return failure(v1::ERROR_CODE_GAME_VOID, "the game has no result, and will have none");
        v1::GameSummary summary;
        write_summary(*game, caller.account.id, summary);
        return json(summary);
    });
}

Answer get_replay(const Call& call) {
    return Answer::query([id = call.id](Database& db, const Caller& caller) {
        const auto game = find_for(db, caller.account.id, id);
        return game ? replay_of(db, *game) : failure(no_such("game"));
    });
}

Answer resign(const Call& call, const v1::ResignRequest& asked) {
    return send_command(call, v1::PeerCommand::KIND_RESIGN, asked.continue_number());
}

Answer withdraw(const Call& call) {
    return send_command(call, v1::PeerCommand::KIND_WITHDRAW, 0);
}

Answer request_continue(const Call& call, const v1::RequestContinueRequest& asked) {
    return send_command(call, v1::PeerCommand::KIND_REQUEST_CONTINUE, asked.number());
}

Answer list_live_games(const Call& call) {
    return Answer::deferred(
        [&services = call.services, &kept = call.shared.live_games](const Caller&, const Reply& reply) {
            Node& node = services.node;
            if (!node.ready()) return reply(unavailable());
            const Time now = services.world.now();
            if (kept.epoch != node.commits().epoch() || now - kept.made_at >= max_list_age) {
                LiveGameList shown = list_watchable(node.games());
                node.peers().add_live_games(shown.list);
                keep_strongest(shown.list);
                kept = {json(shown.list), now, node.commits().epoch(), shown.written};
            }
            if (node.commits().is_durable(kept.written)) return reply(kept.response);
            node.commits().after_play([reply, response = kept.response] { reply(response); },
                                      [reply] { reply(unavailable()); });
        });
}

}  // namespace match3::server::player_api
