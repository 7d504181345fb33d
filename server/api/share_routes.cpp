// A share code is a game's id, the sharer's seat and a tag that only the server can make. So nothing is stored, and
// nobody who merely knows a game's id can make one.

#include "match3/v1/share.pb.h"
#include "server/api/players.hpp"
#include "server/api/site_gzip.hpp"
#include "server/node/messages.hpp"
#include "server/node/people.hpp"

namespace match3::server {
namespace {

// For each address. Each reads a whole replay, and needs no account.
constexpr int max_shared_games_per_minute = 300;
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

void share_game(const Services& services, const Request& request, const GameId& id, const Reply& reply) {
    answer_player(services, request, reply, [id, keys = services.keys](Store& store, const Account& me) {
        const auto game = find_for(store, me.id, id);
        if (!game) return not_your_game();
        if (auto refusal = refusal_for(*game)) return *refusal;
        const SeatListing* seat = game->seat_of(me.id);
        v1::ShareGameResponse shared;
        shared.set_code(
            code_for(keys, id, seat == nullptr ? onlooker : static_cast<char>('0' + (seat - game->seats.data()))));
        return json(shared);
    });
}

Response show_shared(Store& store, const GameId& id, char sharer, const Catalog& catalog) {
    const auto game = store.find_game(id);
    // Deleting an account takes back what it shared.
    if (!game || (sharer != onlooker && game->seats.at(sharer - '0').deleted)) return no_such_link();
    if (auto refusal = refusal_for(*game)) return *refusal;
    v1::SharedGame shared;
    shared.set_replay(store.replay(game->number));
    for (const SeatListing& seat : game->seats) write_person(seat, *shared.add_people());
    if (const Catalog::Entry* level = catalog.find(game->level)) write_look(level->look, *shared.mutable_look());
    return json(shared);
}

void get_shared(const Services& services, const Request& request, std::string_view code, const Reply& reply) {
    const auto id = from_hex<GameId>(code.substr(0, id_length));
    if (!id || code.size() <= id_length) return reply(no_such_link());
    const char sharer = code[id_length];
    // Comparing hashes tells a timing attack nothing about the tag.
    if (token_hash(code) != token_hash(code_for(services.keys, *id, sharer))) return reply(no_such_link());
    answer_from_query(services, reply,
                      [id = *id, sharer, catalog = services.node.catalog(), packed = accepts_gzip(request)](
                          Store& store) { return compressed(show_shared(store, id, sharer, catalog), packed); });
}

}  // namespace

void add_share_routes(Router& router, const Services& services) {
    router.add("POST", "/api/v1/games/*/share", by_id(services, share_game, not_your_game));
    router.add("GET", "/api/v1/shared-games/*",
               [&, limiter = std::make_shared<AddressLimiter>()](const Request& request, std::string_view code,
                                                                 const Reply& reply) {
                   // The rate of new guests is 0 only when all limits are off.
                   const int rate = services.limits.guests_per_minute == 0 ? 0 : max_shared_games_per_minute;
                   if (!limiter->allow(request.address, services.world.now(), rate)) {
                       return reply(failure(v1::ERROR_CODE_RATE_LIMITED, "too many shared games for this address"));
                   }
                   get_shared(services, request, code, reply);
               });
}

}  // namespace match3::server
