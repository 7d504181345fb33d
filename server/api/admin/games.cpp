#include "server/api/admin/handlers.hpp"
#include "server/api/admin/stats/goals_left.hpp"
#include "server/cluster/game_calls.hpp"
#include "server/domain/results.hpp"
#include "server/log/log.hpp"
#include "server/messages/errors.hpp"
#include "server/messages/items.hpp"
#include "server/messages/values.hpp"
#include "server/play/views.hpp"
#include "server/store/listings.hpp"
#include "server/store/wallets.hpp"

namespace match3::server::admin_api {
namespace {

v1::GameState state_of(const GameListing& game) {
    if (game.void_reason || game.voided) return v1::GAME_STATE_VOID;
    if (game.end_reason) return v1::GAME_STATE_FINISHED;
    return game.damaged ? v1::GAME_STATE_SET_ASIDE : v1::GAME_STATE_UNFINISHED;
}

Response show_game(Database& db, const GameId& id) {
    const auto game = listings::find(db, id);
    if (!game) return failure(no_such("game"));
    v1::Game shown;
    write_game(db, *game, shown);
    return json(shown);
}

/// Answers with the game, as it stands once the node has done this.
Answer through_node(const Call& call, std::function<void(Node&, const GameAnswer&)> act) {
    return Answer::deferred([&services = call.services, act = std::move(act)](const Caller&, const Reply& reply) {
        if (!services.node.ready()) return reply(unavailable());
        act(services.node, [&services, reply](const Result<GameId, v1::Error>& game) {
            if (!game) return reply(failure(game.error()));
            reply_from_query(services, reply, [id = *game](Database& db) { return show_game(db, id); });
        });
    });
}

Answer send_command(const Call& call, const v1::PeerCommand& command, const char* logged) {
    return through_node(
        call, [id = call.id, command, logged, from = call.request.address](Node& node, const GameAnswer& answer) {
            node.game_calls().command(id, command, [=](const Result<GameId, v1::Error>& game) {
                if (game) log::info(logged, {{"game", to_hex(id)}, {"from", from}});
                answer(game);
            });
        });
}

}  // namespace

void write_game(Database& db, const GameListing& game, v1::Game& out) {
    static_assert(int{v1::VOID_REASON_CANCELLED} == static_cast<int>(VoidReason::cancelled));
    static_assert(int{v1::VOID_REASON_DAMAGED} == static_cast<int>(VoidReason::damaged));
    out.set_game_id(to_hex(game.id));
    out.set_mode(static_cast<v1::Mode>(game.mode));
    out.set_level(game.level);
    out.set_reference(game.reference);
    out.set_leaderboard(game.leaderboard);
    out.set_rated(game.rated);
    if (game.challenge) out.set_challenge(to_hex(*game.challenge));
    write_time(game.created_ms, *out.mutable_created());
    out.set_state(state_of(game));
    if (game.ended_ms != 0) write_time(game.ended_ms, *out.mutable_ended());
    if (game.end_reason) out.set_end_reason(static_cast<v1::EndReason>(*game.end_reason));
    out.set_held(game.held);
    out.set_competition(game.competition);
    if (game.voided) out.set_void_reason(v1::VOID_REASON_STAFF);
    if (game.void_reason) out.set_void_reason(static_cast<v1::VoidReason>(*game.void_reason));
    for (const SeatListing& seat : game.seats) {
        v1::GameSeat& shown = *out.add_seats();
        shown.set_player_id(to_hex(seat.player));
        shown.set_studio_id(seat.studio_id.empty() ? seat.held_studio_id : seat.studio_id);
        shown.set_name(seat.name.empty() ? seat.held_name : seat.name);
        shown.set_bot(seat.bot);
        if (seat.rating) write_rating(*seat.rating, *shown.mutable_rating());
        shown.set_rating_change(seat.rating_change);
        if (game.end_reason) write_result(seat.result, *shown.mutable_result());
        shown.mutable_leaderboards()->Add(seat.leaderboards.begin(), seat.leaderboards.end());
    }
    if (game.has_stakes) {
        Items change;
        for (const LedgerEntry& entry : wallets::entries_with_key(db, game.seats.at(0).player, to_hex(game.id)))
            add_items(change, entry.amounts);
        write_items(change, *out.mutable_seats(0)->mutable_items());
    }
    if (!game.end_reason) return;
    const std::string replay = games::replay(db, game.number);
    write_goals_left(replay, out);
    const std::vector<HelpUsed> used = help_used_in(replay);
    for (int seat = 0; seat < std::min(out.seats_size(), static_cast<int>(used.size())); ++seat) {
        write_boosters(used[seat].boosters, *out.mutable_seats(seat)->mutable_boosters_used());
        out.mutable_seats(seat)->set_continues_used(used[seat].continues);
        if (!used[seat].granted.empty())
            write_boosters(used[seat].granted, *out.mutable_seats(seat)->mutable_boosters_granted());
    }
}

Answer create_game(const Call& call, const v1::CreateGameRequest& asked) {
    return through_node(call,
                        [asked](Node& node, const GameAnswer& answer) { node.orders().create_game(asked, answer); });
}

Answer get_game(const Call& call) {
    return Answer::query([id = call.id](Database& db, const Caller&) { return show_game(db, id); });
}

Answer get_replay(const Call& call) {
    return Answer::query([id = call.id](Database& db, const Caller&) {
        const auto game = listings::find(db, id);
        return game ? replay_of(db, *game) : failure(no_such("game"));
    });
}

Answer grant_continue(const Call& call, const v1::GrantContinueRequest& asked) {
    return through_node(call, [id = call.id, asked](Node& node, const GameAnswer& answer) {
        node.game_calls().grant_continue(id, asked, answer);
    });
}

Answer grant_boosters(const Call& call, const v1::GrantBoostersRequest& asked) {
    return through_node(call, [id = call.id, asked](Node& node, const GameAnswer& answer) {
        node.game_calls().grant_boosters(id, asked, answer);
    });
}

Answer end_game(const Call& call, const v1::EndGameRequest& asked) {
    const auto player = from_hex<PlayerId>(asked.player_id());
    if (!player && !asked.player_id().empty()) return malformed("playerId must be 32 hexadecimal digits");
    v1::PeerCommand command;
    command.set_kind(v1::PeerCommand::KIND_END);
    if (player) command.set_player(player->data(), player->size());
    return send_command(call, command, "game ended on request");
}

Answer cancel_game(const Call& call) {
    v1::PeerCommand command;
    command.set_kind(v1::PeerCommand::KIND_CANCEL);
    return send_command(call, command, "game cancelled");
}

Answer list_live_games(const Call& call) {
    const auto after = read_page_start(call.parameters, "after");
    if (!after) return after.error();
    return Answer::deferred([&node = call.services.node, after = *after](const Caller&, const Reply& reply) {
        if (!node.ready()) return reply(unavailable());
        node.game_calls().list_live_games(after,
                                          [reply](const auto& list) { reply(list ? json(*list) : unavailable()); });
    });
}

}  // namespace match3::server::admin_api
