#include "server/lobby/orders.hpp"

#include <algorithm>

#include "server/log/text.hpp"
#include "server/messages/errors.hpp"
#include "server/messages/values.hpp"

namespace match3::server {
namespace {

constexpr std::size_t max_reference_bytes = 200;

/// Gives an opening with the request's mode and players, and the terms that it asks for.
Result<Opening, v1::Error> read_order(const v1::CreateGameRequest& request) {
    if (auto error = check_key_and_mode(request.request_key(), request.mode())) return *error;
    if (request.reference().size() > max_reference_bytes || !is_plain_text(request.reference())) {
        return malformed("reference must be at most 200 bytes of UTF-8, with no control characters");
    }
    if (request.continue_seconds() > max_continue_seconds) {
        return malformed("continueSeconds must be at most " + std::to_string(max_continue_seconds));
    }
    Opening opening{.mode = static_cast<Mode>(request.mode())};
    const int fewest = seats_in(opening.mode);
    const int most = spec_of(opening.mode).most_seats;
    if (request.seats_size() < fewest || request.seats_size() > most) {
        return malformed("seats must list as many as the mode has: " + std::to_string(fewest) +
                         (most == fewest ? "" : " to " + std::to_string(most)));
    }
    if (request.rated() && request.seats_size() != 2) return malformed("only a race or a duel of two can be rated");
    if (request.watchable() && fewest == 1) return malformed("only a race or a duel can be watchable");
    opening.terms.continue_seconds = request.continue_seconds();
    opening.terms.takes_grants = request.takes_grants();
    for (const v1::SeatOrder& seat : request.seats()) {
        const auto player = from_hex<PlayerId>(seat.player_id());
        if (!player) return malformed("playerId must be 32 hexadecimal digits, as POST /admin/v1/players gives it");
        if (std::count(opening.players.begin(), opening.players.end(), *player) != 0) {
            return malformed("a player can have only one seat");
        }
        const auto boosters = read_boosters(seat.boosters());
        if (!boosters)
            return malformed("a seat may be granted at most " + std::to_string(max_boosters) + " of a booster");
        opening.players.push_back(*player);
        opening.terms.boosters.push_back(*boosters);
    }
    auto& grants = opening.terms.boosters;
    if (std::all_of(grants.begin(), grants.end(), std::mem_fn(&Boosters::empty))) grants.clear();
    return opening;
}

/// The same for two requests that differ only in how they were written.
Hash hash_of(const v1::CreateGameRequest& request, Opening asked) {
    asked.level_id = request.level();
    asked.rules = 0;
    std::string bytes;
    append(bytes, asked);
    bytes += {static_cast<char>(request.rated()), static_cast<char>(request.watchable())};
    return sha256({bytes, view(sha256({request.leaderboard()})), request.reference()});
}

}  // namespace

void Orders::create_game(const v1::CreateGameRequest& request, const GameAnswer& answer) {
    const auto asked = read_order(request);
    if (!asked) return answer(asked.error());
    GameRequest game{.mode = asked->mode,
                     .level = request.level(),
                     .rated = request.rated(),
                     .watchable = request.watchable(),
                     .takes_grants = request.takes_grants()};
    for (const PlayerId& player : asked->players) game.seats.push_back({player});
    game.order = {request.request_key(), hash_of(request, *asked), request.reference(),
                  request.leaderboard(), asked->terms.boosters,    asked->terms.continue_seconds};
    const auto then = [this, answer](const Creation& made) {
        if (!made) {
            const auto& [error, player, earlier] = made.error();
            if (error.code() == v1::ERROR_CODE_TOO_MANY_GAMES) ++counters_.limits_hit.unfinished_games;
            return earlier ? answer(earlier->id) : answer(error);
        }
        games_.note_made(*made, false);
        // Its ready check runs whether or not anybody comes. Among other nodes, the renewal of leases sees to both.
        if (made->listing && !runtime_.has_peers()) {
            games_.load(made->opening.game);
            for (const PlayerId& player : made->opening.players) sign_in_.invite(player);
        }
        answer(made->opening.game);
    };
    commits_.ask(GameFactory(world_, limits_, catalog_, 0, std::move(game)), then,
                 [answer] { answer(database_unavailable()); });
}

}  // namespace match3::server
