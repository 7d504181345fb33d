// Finds players and games by whatever a player can read out or paste to support.

#include <set>

#include "server/api/admin.hpp"
#include "server/api/parameters.hpp"
#include "server/log/text.hpp"
#include "server/storage/search.hpp"

namespace match3::server {
namespace {

constexpr std::size_t max_query_bytes = 1'000;
constexpr int max_found = 20;
constexpr std::size_t short_id_digits = 8;
constexpr std::size_t id_digits = 2 * sizeof(GameId);
// A link has a token and a game at most.
constexpr std::size_t max_ids_in_query = 4;

/// For each run of hexadecimal digits that is long enough. A share code begins with its game's id.
std::vector<IdRange> ids_in(std::string_view text) {
    constexpr std::string_view digits = "0123456789abcdefABCDEF";
    std::vector<IdRange> ids;
    for (std::size_t at = text.find_first_of(digits); at < text.size() && ids.size() < max_ids_in_query;) {
        const std::string_view run = text.substr(at, text.find_first_not_of(digits, at) - at);
        const auto padded = [run](char digit) {
            std::string id(run);
            id.resize(id_digits, digit);
            return from_hex<Bytes<16>>(id).value();
        };
        if (run.size() >= short_id_digits) ids.push_back({padded('0'), padded('f')});
        at = text.find_first_of(digits, at + run.size());
    }
    return ids;
}

Response search(Store& store, const std::string& typed, std::int64_t utc_ms) {
    const std::size_t start = typed.find_first_not_of(' ');
    const std::string trimmed = typed.substr(start, typed.find_last_not_of(' ') + 1 - start);
    v1::SearchResponse found;
    std::set<Bytes<16>> seen;
    const auto add_players = [&](const std::vector<PlayerId>& ids) {
        for (const PlayerId& id : ids) {
            if (found.players_size() == max_found || !seen.insert(id).second) continue;
            write_player(store, store.find_player(id).value(), utc_ms, *found.add_players());
        }
    };
    // A studio's id may really end in a space.
    for (const std::string& studio_id : {typed, trimmed}) {
        if (const auto account = store.find_studio_player(studio_id)) add_players({account->id});
    }
    for (const IdRange& ids : ids_in(trimmed)) {
        add_players(players_in(store, ids, max_found));
        for (const GameId& id : games_in(store, ids, max_found - found.games_size())) {
            if (seen.insert(id).second) write_game(store, store.find_game(id).value(), *found.add_games());
        }
    }
    add_players(players_named(store, trimmed, max_found));
    return json(found);
}

}  // namespace

void add_search_routes(GuardedRouter& router, const Services& services) {
    router.add("GET", "/admin/v1/search", [&](const Request& request, std::string_view, const Reply& reply) {
        auto parameters = read_parameters(request, {"q"});
        if (!parameters) return reply(parameters.error());
        const std::string typed = (*parameters)["q"];
        if (typed.find_first_not_of(' ') == std::string::npos || typed.size() > max_query_bytes ||
            !is_plain_text(typed)) {
            return reply(malformed("q must be 1 to 1,000 bytes of UTF-8, with no control characters"));
        }
        answer_from_query(services, reply, [typed, utc_ms = services.world.utc_ms()](Store& store) {
            return search(store, typed, utc_ms);
        });
    });
}

}  // namespace match3::server
