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
    if (mode == v1::MODE_UNSPECIFIED || !v1::Mode_IsValid(mode)) {
        return make_error(v1::ERROR_CODE_MALFORMED, "mode must be one of the schema's, such as MODE_SOLO");
    }
    return std::nullopt;
}

std::optional<v1::Error> check_unfinished(const std::vector<GameListing>& unfinished, int most) {
    if (std::ssize(unfinished) < most) return std::nullopt;
    return make_error(v1::ERROR_CODE_TOO_MANY_GAMES,
                      "a player may have " + std::to_string(most) + " unfinished games; finish or resign one first");
}

v1::Error starts_switched_off() {
    return make_error(v1::ERROR_CODE_SWITCHED_OFF, "on this server, only the operator's backend starts games");
}

v1::Error no_choice_of_level() {
    return make_error(v1::ERROR_CODE_MALFORMED, "level must be empty, except in MODE_CAMPAIGN and MODE_SOLO");
}

Result<Catalog::Entry, v1::Error> level_for(const Catalog& catalog, const ModeSettings& modes, Mode mode) {
    if (const auto fault = modes.check_level(mode, catalog)) return make_error(v1::ERROR_CODE_BAD_LEVEL, *fault);
    return *catalog.find(modes.level_of(mode));
}

Result<MadeGame, v1::Error> make_game(Store& store, NewGame game, const Catalog::Entry& level,
                                      const GameRequest& request) {
    Opening& opening = game.opening;
    const int seats = static_cast<int>(opening.players.size());
    if (const auto fault = misfit(*level.stored->level, opening.mode, opening.terms, seats)) {
        return make_error(v1::ERROR_CODE_MALFORMED, *fault);
    }
    for (const PlayerId& player : opening.players) {
        if (seats > 1 && store.find_player(player).value().bot) continue;
        if (auto error = check_unfinished(store.unfinished_games(player), game.max_unfinished)) return *error;
    }
    opening.level_id = level.id;
    opening.level_hash = level.stored->hash;
    opening.commitment = commitment_of(opening);
    const GameNumber number = store.add_game(game.epoch, opening, level.stored->bytes, request, game.utc_ms);
    const auto listing = has_rivals(opening.mode) ? store.find_game(number) : std::nullopt;
    return MadeGame{number, std::move(opening), level.stored, listing};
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
