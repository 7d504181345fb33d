// A share code is a game's id, the sharer's seat and a tag that only the server can make. So nothing is stored, and
// nobody who merely knows a game's id can make one.

#include "match3/game_folder/translations.hpp"
#include "match3/v1/share.pb.h"
#include "server/api/player/handlers.hpp"
#include "server/messages/errors.hpp"
#include "server/messages/values.hpp"
#include "server/store/games.hpp"
#include "server/store/listings.hpp"

namespace match3::server::player_api {
namespace {

// In hexadecimal digits.
constexpr std::size_t id_length = 2 * sizeof(GameId);
constexpr std::size_t tag_length = 24;
// In place of a seat, for one who only watched.
constexpr char onlooker = 'w';

Response no_such_link() {
    return failure(v1::ERROR_CODE_NOT_FOUND, "no game is shared under this code");
}

std::string code_for(const Keys& keys, const GameId& game, char sharer) {
    const std::string subject = to_hex(game) + sharer;
    // No request key has a space, so this is nobody's token.
    return subject + keys.token_for("share " + subject).substr(0, tag_length);
}

/// The answer to send if the game has no result to show.
std::optional<Response> refusal_for(const GameListing& game) {
    if (game.void_reason || game.voided) return failure(v1::ERROR_CODE_GAME_VOID, "a void game cannot be shared");
    if (!game.end_reason) return failure(v1::ERROR_CODE_GAME_UNFINISHED, "a game can be shared once it has ended");
    return std::nullopt;
}

Response show_shared(Database& db, const GameId& id, char sharer, const Catalog& catalog, const std::string& language) {
    const auto game = listings::find(db, id);
    // Deleting an account takes back what it shared.
    if (!game || (sharer != onlooker && game->seats.at(sharer - '0').deleted)) return no_such_link();
    if (auto refusal = refusal_for(*game)) return *refusal;
    v1::SharedGame shared;
    shared.set_replay(games::replay(db, game->number));
    for (const SeatListing& seat : game->seats) write_person(seat, *shared.add_people());
    const Catalog seen = game->seats.size() == 1 ? catalog.for_player(game->seats[0].player) : catalog;
    if (const Catalog::Entry* level = seen.find(game->level)) {
        const Translator translator(catalog.game(), language);
        write_look(level->look, *shared.mutable_look());
        shared.mutable_look()->set_title(translator.title(level->id, level->look));
        shared.mutable_look()->set_tip(translator.tip(level->id, level->look));
    }
    return json(shared);
}

}  // namespace

Answer share_game(const Call& call) {
    return Answer::query([id = call.id, keys = call.services.keys](Database& db, const Caller& caller) {
        const auto game = find_for(db, caller.account.id, id);
        if (!game) return failure(no_such("game"));
        if (auto refusal = refusal_for(*game)) return *refusal;
        const SeatListing* seat = game->seat_of(caller.account.id);
        v1::ShareGameResponse shared;
        shared.set_code(
            code_for(keys, id, seat == nullptr ? onlooker : static_cast<char>('0' + (seat - game->seats.data()))));
        return json(shared);
    });
}

Answer get_shared_game(const Call& call) {
    const std::string_view code = call.name;
    const auto id = from_hex<GameId>(code.substr(0, id_length));
    if (!id || code.size() <= id_length) return no_such_link();
    const char sharer = code[id_length];
    // Comparing hashes tells a timing attack nothing about the tag.
    if (token_hash(code) != token_hash(code_for(call.services.keys, *id, sharer))) return no_such_link();
    const auto show = [id = *id, sharer, catalog = call.services.node.catalog(),
                       language = parameter(call.parameters, "language")](Database& db, const Caller&) {
        return show_shared(db, id, sharer, catalog, language);
    };
    return Answer::query(show).gzipped();
}

}  // namespace match3::server::player_api
