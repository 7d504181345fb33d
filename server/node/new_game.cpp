#include "server/node/new_game.hpp"

#include "server/log/log.hpp"
#include "server/node/keys.hpp"
#include "server/node/messages.hpp"
#include "server/node/names.hpp"

namespace match3::server {

std::optional<v1::Error> check_key_and_mode(std::string_view request_key, v1::Mode mode) {
    constexpr std::size_t min_key_length = 16;
    if (!is_request_key(request_key, min_key_length)) {
        return make_error(v1::ERROR_CODE_MALFORMED, "requestKey must be 16 to 64 letters, digits, - or _");
    }
    if (mode != v1::MODE_CAMPAIGN && mode != v1::MODE_SOLO) {
        return make_error(v1::ERROR_CODE_MALFORMED, "mode must be MODE_CAMPAIGN or MODE_SOLO");
    }
    return std::nullopt;
}

Result<MadeGame, v1::Error> make_game(Store& store, NewGame game, const Catalog::Entry& level,
                                      const GameRequest& request) {
    Opening& opening = game.opening;
    for (const PlayerId& player : opening.players) {
        if (std::ssize(store.unfinished_games(player)) < game.max_unfinished) continue;
        return make_error(v1::ERROR_CODE_TOO_MANY_GAMES, "a player may have " + std::to_string(game.max_unfinished) +
                                                             " unfinished games; finish or resign one first");
    }
    opening.level_id = level.id;
    opening.level_hash = level.stored->hash;
    opening.commitment = commitment_of(opening);
    const GameNumber number = store.add_game(game.epoch, opening, level.stored->bytes, request, game.utc_ms);
    return MadeGame{number, std::move(opening), level.stored};
}

void note_made(Counters& counters, const Opening& opening) {
    ++counters.games_created[opening.mode];
    for (const PlayerId& player : opening.players) {
        log::info("game created", {{"game", to_hex(opening.game)},
                                   {"player", to_hex(player)},
                                   {"mode", name_of(static_cast<v1::Mode>(opening.mode))},
                                   {"level_id", opening.level_id}});
    }
}

void note_refused(Counters& counters, const v1::Error& error) {
    if (error.code() == v1::ERROR_CODE_TOO_MANY_GAMES) ++counters.limits_hit.unfinished_games;
}

}  // namespace match3::server
