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

std::optional<v1::Error> check_player(Store& store, const PlayerId& player, Mode mode, int max_unfinished) {
    const auto about_them = [&](v1::ErrorCode code, const std::string& message) {
        v1::Error error = make_error(code, message);
        error.set_player_id(to_hex(player));
        return error;
    };
    const auto account = store.find_player(player);
    if (!account || account->deleted) return about_them(v1::ERROR_CODE_UNAUTHENTICATED, "the account has been deleted");
    if (account->banned) return banned_error(player);
    const std::vector<GameListing> unfinished = store.unfinished_games(player);
    for (const GameListing& game : unfinished) {
        // Joining a second would forfeit the first.
        if (!has_rivals(mode) || !has_rivals(game.mode)) continue;
        v1::Error error = about_them(v1::ERROR_CODE_BUSY, "the player's unfinished race or duel has to end first");
        error.set_game_id(to_hex(game.id));
        return error;
    }
    if (std::ssize(unfinished) < max_unfinished) return std::nullopt;
    return about_them(v1::ERROR_CODE_TOO_MANY_GAMES,
                      "a player may have " + std::to_string(max_unfinished) + " unfinished games; end one first");
}

v1::Error starts_switched_off() {
    return make_error(v1::ERROR_CODE_SWITCHED_OFF,
                      "on this server, only the operator's backend starts games in this mode");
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
        if (player == bot_id) continue;
        if (auto error = check_player(store, player, opening.mode, game.max_unfinished)) return *error;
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
