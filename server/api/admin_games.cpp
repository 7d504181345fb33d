#include "server/api/admin.hpp"
#include "server/api/parameters.hpp"
#include "server/log/log.hpp"
#include "server/node/back_office.hpp"
#include "server/node/messages.hpp"
#include "server/node/people.hpp"
#include "server/storage/results.hpp"

namespace match3::server {
namespace {

Response no_such_game() {
    return failure(v1::ERROR_CODE_NOT_FOUND, "there is no such game");
}

v1::GameState state_of(const GameListing& game) {
    if (game.void_reason || game.voided) return v1::GAME_STATE_VOID;
    if (game.end_reason) return v1::GAME_STATE_FINISHED;
    return game.damaged ? v1::GAME_STATE_SET_ASIDE : v1::GAME_STATE_UNFINISHED;
}

void show_game(const Services& services, const GameId& id, const Reply& reply) {
    answer_from_query(services, reply, [id](Store& store) {
        const auto game = store.find_game(id);
        if (!game) return no_such_game();
        v1::Game shown;
        write_game(store, *game, shown);
        return json(shown);
    });
}

void get_game(const Services& services, const Request&, const GameId& id, const Reply& reply) {
    show_game(services, id, reply);
}

void get_replay(const Services& services, const Request&, const GameId& id, const Reply& reply) {
    answer_from_query(services, reply, [id](Store& store) {
        const auto game = store.find_game(id);
        return game ? replay_of(store, *game) : no_such_game();
    });
}

BackOffice::Answer answer_with_game(const Services& services, const Reply& reply) {
    return [&services, reply](const BackOffice::Outcome& game) {
        game ? show_game(services, *game, reply) : reply(failure(game.error()));
    };
}

void create_game(const Services& services, const Request& request, const Reply& reply) {
    v1::CreateGameRequest asked;
    if (auto refusal = read_body(request, asked)) return reply(*refusal);
    if (!services.node.ready()) return reply(unavailable());
    services.node.back_office().create_game(asked, answer_with_game(services, reply));
}

void grant_continue(const Services& services, const Request& request, const GameId& id, const Reply& reply) {
    v1::GrantContinueRequest asked;
    if (auto refusal = read_body(request, asked)) return reply(*refusal);
    if (!services.node.ready()) return reply(unavailable());
    services.node.back_office().grant_continue(id, asked, answer_with_game(services, reply));
}

void send_command(const Services& services, const Request& request, const GameId& id, const v1::PeerCommand& command,
                  const Reply& reply) {
    if (!services.node.ready()) return reply(unavailable());
    const bool cancels = command.kind() == v1::PeerCommand::KIND_CANCEL;
    const auto then = [answer = answer_with_game(services, reply), cancels,
                       from = request.address](const BackOffice::Outcome& game) {
        if (game)
            log::info(cancels ? "game cancelled" : "game ended on request", {{"game", to_hex(*game)}, {"from", from}});
        answer(game);
    };
    services.node.back_office().command(id, command, then);
}

void end_game(const Services& services, const Request& request, const GameId& id, const Reply& reply) {
    v1::EndGameRequest asked;
    if (auto refusal = read_body(request, asked)) return reply(*refusal);
    const auto player = from_hex<PlayerId>(asked.player_id());
    if (!player && !asked.player_id().empty()) return reply(malformed("playerId must be 32 hexadecimal digits"));
    v1::PeerCommand command;
    command.set_kind(v1::PeerCommand::KIND_END);
    if (player) command.set_player(player->data(), player->size());
    send_command(services, request, id, command, reply);
}

void cancel_game(const Services& services, const Request& request, const GameId& id, const Reply& reply) {
    v1::PeerCommand command;
    command.set_kind(v1::PeerCommand::KIND_CANCEL);
    send_command(services, request, id, command, reply);
}

void list_live_games(const Services& services, const Request& request, const Reply& reply) {
    const auto after = read_page_start(request, "after");
    if (!after) return reply(after.error());
    if (!services.node.ready()) return reply(unavailable());
    services.node.back_office().list_live_games(
        *after, [reply](const auto& list) { reply(list ? json(*list) : unavailable()); });
}

}  // namespace

void write_game(Store& store, const GameListing& game, v1::Game& out) {
    static_assert(int{v1::VOID_REASON_CANCELLED} == static_cast<int>(VoidReason::cancelled));
    static_assert(int{v1::VOID_REASON_DAMAGED} == static_cast<int>(VoidReason::damaged));
    out.set_game_id(to_hex(game.id));
    out.set_mode(static_cast<v1::Mode>(game.mode));
    out.set_level(game.level);
    out.set_reference(game.reference);
    out.set_leaderboard(game.leaderboard);
    out.set_rated(game.rated);
    write_time(game.created_ms, *out.mutable_created());
    out.set_state(state_of(game));
    if (game.ended_ms != 0) write_time(game.ended_ms, *out.mutable_ended());
    if (game.end_reason) out.set_end_reason(static_cast<v1::EndReason>(*game.end_reason));
    out.set_held(game.held);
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
    if (!game.end_reason) return;
    const std::vector<HelpUsed> used = help_used_in(store.replay(game.number));
    for (int seat = 0; seat < std::min(out.seats_size(), static_cast<int>(used.size())); ++seat) {
        write_boosters(used[seat].boosters, *out.mutable_seats(seat)->mutable_boosters_used());
        out.mutable_seats(seat)->set_continues_used(used[seat].continues);
    }
}

void add_game_routes(GuardedRouter& router, const Services& services) {
    using Id = std::string_view;
    router.add("GET", "/admin/v1/live-games",
               [&](const Request& request, Id, const Reply& reply) { list_live_games(services, request, reply); });
    router.add("POST", "/admin/v1/games",
               [&](const Request& request, Id, const Reply& reply) { create_game(services, request, reply); });
    router.add("POST", "/admin/v1/games/*/continues", by_id(services, grant_continue, no_such_game));
    router.add("POST", "/admin/v1/games/*/end", by_id(services, end_game, no_such_game));
    router.add("POST", "/admin/v1/games/*/cancel", by_id(services, cancel_game, no_such_game));
    router.add("GET", "/admin/v1/games/*", by_id(services, get_game, no_such_game));
    router.add("GET", "/admin/v1/games/*/replay", by_id(services, get_replay, no_such_game));
}

}  // namespace match3::server
