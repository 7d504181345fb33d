#include "server/play/commands.hpp"

#include <span>

#include "server/messages/errors.hpp"
#include "server/play/game_jobs.hpp"
#include "server/store/feed.hpp"

namespace match3::server {
namespace {

v1::Error no_offer(const LiveGame& live) {
    return make_error(v1::ERROR_CODE_NO_CONTINUE_OFFER,
                      live.over() ? "the game has ended" : "the game is not waiting for this continue");
}

/// The moves of the continue that answered this offer, or 0 if none did.
std::uint32_t moves_granted(const LiveGame& live, std::uint32_t number) {
    if (!live.game || number > live.game->answered_offers().size()) return 0;
    return live.game->answered_offers()[number - 1];
}

/// Why the game takes no grant at all, if it does not.
std::optional<std::string_view> obstacle_to_grants(const LiveGame& live) {
    if (live.over()) return "the game has ended";
    if (!live.game) return "the game has not started";
    if (live.game->seats() != 1) return "only a game with one seat takes grants";
    if (live.game->rules() < second_rules_version) return "the game follows rules version 1; make it with takesGrants";
    return std::nullopt;
}

}  // namespace

std::optional<v1::Error> Commands::grant_boosters(LiveGame& live, Grant grant) {
    for (const Grant& earlier : live.game ? std::span(live.game->grants()) : std::span<const Grant>()) {
        if (earlier == grant) return std::nullopt;
        if (earlier.key == grant.key)
            return make_error(v1::ERROR_CODE_CONFLICT, "another grant has used this requestKey");
    }
    referee_.catch_up(live);
    if (const auto obstacle = obstacle_to_grants(live)) return make_error(v1::ERROR_CODE_NOT_ALLOWED, *obstacle);
    const auto refusal = referee_.play(live, {0, clocks_.time_in(live), grant});
    if (!refusal) return std::nullopt;
    return make_error(v1::ERROR_CODE_NOT_ALLOWED,
                      *refusal == Refusal::no_effect
                          ? "a game's grants may add up to " + std::to_string(max_granted_boosters) + " boosters"
                          : "the game's time has run out");
}

std::optional<v1::Error> Commands::grant_continue(LiveGame& live, std::uint32_t number, std::uint32_t moves) {
    if (live.stakes && live.opening.terms.continue_seconds != 0)
        return make_error(v1::ERROR_CODE_NOT_ALLOWED, "this game sells its own continues; grant its player items");
    if (const std::uint32_t granted = moves_granted(live, number); granted != 0) {
        if (granted == moves) return std::nullopt;
        return make_error(v1::ERROR_CODE_CONFLICT,
                          "this continue was granted with " + std::to_string(granted) + " moves");
    }
    referee_.catch_up(live);
    if (!live.game || live.game->offer() != number ||
        referee_.play(live, {0, clocks_.time_in(live), Continue{moves}})) {
        return no_offer(live);
    }
    return std::nullopt;
}

std::optional<v1::Error> Commands::request_continue(LiveGame& live, std::uint32_t number) {
    if (number == 0) return make_error(v1::ERROR_CODE_MALFORMED, "number must be the offer's, from 1");
    if (moves_granted(live, number) != 0) return std::nullopt;
    if (!live.game || live.ended() || live.game->offer() != number || !live.game->takes_continues()) {
        return no_offer(live);
    }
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
