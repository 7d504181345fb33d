#include "server/play/commands.hpp"
#include "server/messages/errors.hpp"
#include "server/play/game_jobs.hpp"
#include "server/store/feed.hpp"

namespace match3::server {
namespace {

v1::Error no_offer(const LiveGame& live) {
    return make_error(v1::ERROR_CODE_NO_CONTINUE_OFFER,
                      live.over() ? "the game has ended" : "the game is not waiting for this continue");
}

}  // namespace

std::optional<v1::Error> Commands::grant_continue(LiveGame& live, std::uint32_t number, std::uint32_t moves) {
    if (number <= live.continues.size()) {
        const std::uint32_t granted = live.continues[number - 1];
        if (granted == moves) return std::nullopt;
        return make_error(v1::ERROR_CODE_CONFLICT,
                          "this continue was granted with " + std::to_string(granted) + " moves");
    }
    referee_.catch_up(live);
    if (!live.game || live.game->offer() != number ||
        referee_.play(live, {0, clocks_.time_in(live), Continue{moves}})) {
        return no_offer(live);
    }
    live.continues.push_back(moves);
    return std::nullopt;
}

std::optional<v1::Error> Commands::request_continue(LiveGame& live, std::uint32_t number) {
    if (number == 0) return make_error(v1::ERROR_CODE_MALFORMED, "number must be the offer's, from 1");
    if (number <= live.continues.size()) return std::nullopt;
    if (!live.game || live.ended() || live.game->offer() != number) return no_offer(live);
    change_rows(commits_, live, [game = live.number, number, utc_ms = world_.utc_ms()](Database& db) {
        if (games::note_continue_request(db, game, number))
            feed::add(db, {EventKind::continue_requested, utc_ms, game, number});
    });
    return std::nullopt;
}

std::optional<v1::Error> Commands::obey(LiveGame& live, const v1::PeerCommand& command) {
    using Command = v1::PeerCommand;
    referee_.catch_up(live);
    const Command::Kind kind = command.kind();
    if (kind == Command::KIND_REQUEST_CONTINUE) return request_continue(live, command.continue_number());
    if (live.is_void()) return std::nullopt;
    if (kind == Command::KIND_CANCEL || (kind == Command::KIND_END && !live.game)) {
        if (live.ended()) return make_error(v1::ERROR_CODE_CONFLICT, "the game has finished, and its result counts");
        ready_check_.call_off(live, VoidReason::cancelled);
        return std::nullopt;
    }

    const auto player = from_bytes<PlayerId>(command.player());
    const auto seat = player ? live.seat_of(*player) : live.multiplayer ? std::nullopt : std::optional<Seat>(0);
    if (!seat) return make_error(v1::ERROR_CODE_MALFORMED, "playerId must name the game's player who forfeits");
    if (!live.game) {
        ready_check_.withdraw(live, *seat);
        return std::nullopt;
    }
    if (kind == Command::KIND_WITHDRAW) return make_error(v1::ERROR_CODE_STALE, "the game has started");
    if (is_stale_decline(*live.game, command.continue_number())) {
        return make_error(v1::ERROR_CODE_STALE, "the game is not waiting for this continue, and goes on");
    }
    // The rules refuse it only if play is over for the seat already.
    referee_.play(live, clocks_.dated(live, *seat, kind == Command::KIND_END ? Action::abandon : Action::resign));
    return std::nullopt;
}

}  // namespace match3::server
