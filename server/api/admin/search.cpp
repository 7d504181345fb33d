// Finds players and games by whatever a player can read out or paste to support.

#include <set>

#include "match3/names/names.hpp"
#include "server/api/admin/handlers.hpp"
#include "server/log/text.hpp"
#include "server/messages/errors.hpp"
#include "server/store/games.hpp"
#include "server/store/listings.hpp"
#include "server/store/players.hpp"

namespace match3::server::admin_api {
namespace {

constexpr std::size_t max_query_bytes = 1'000;
constexpr int max_found = 20;
constexpr std::size_t short_id_digits = 8;
constexpr std::size_t id_digits = 2 * sizeof(GameId);
// A link has a token and a game at most.
constexpr std::size_t max_ids_in_query = 4;

/// The ids that begin with some digits.
struct IdRange {
    Bytes<16> first{};
    Bytes<16> last{};
};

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

Response find_all(Database& db, const std::string& typed, std::int64_t utc_ms) {
    const std::size_t start = typed.find_first_not_of(' ');
    const std::string trimmed = typed.substr(start, typed.find_last_not_of(' ') + 1 - start);
    v1::SearchResponse found;
    std::set<Bytes<16>> seen;
    const auto add_players = [&](const std::vector<PlayerId>& ids) {
        for (const PlayerId& id : ids) {
            if (found.players_size() == max_found || !seen.insert(id).second) continue;
            write_player(db, players::find(db, id).value(), utc_ms, *found.add_players());
        }
    };
    // A studio's id may really end in a space.
    for (const std::string& studio_id : {typed, trimmed}) {
        if (const auto account = players::find_by_studio_id(db, studio_id)) add_players({account->id});
    }
    for (const IdRange& ids : ids_in(trimmed)) {
        add_players(players::with_ids_between(db, ids.first, ids.last, max_found));
        for (const GameId& id : games::with_ids_between(db, ids.first, ids.last, max_found - found.games_size())) {
            if (seen.insert(id).second) write_game(db, listings::find(db, id).value(), *found.add_games());
        }
    }
    // Whoever has an id does not want the names that happen to hold it.
    const std::string part = seen.empty() ? searchable_name(trimmed) : "";
    add_players(players::named(db, trimmed, max_found));
    if (!part.empty()) add_players(players::with_name_part(db, part, max_found));
    return json(found);
}

}  // namespace

Answer search(const Call& call) {
    const std::string typed = parameter(call.parameters, "q");
    if (typed.find_first_not_of(' ') == std::string::npos || typed.size() > max_query_bytes || !is_plain_text(typed)) {
        return malformed("q must be 1 to 1,000 bytes of UTF-8, with no control characters");
    }
    return Answer::query([typed](Database& db, const Caller& caller) { return find_all(db, typed, caller.utc_ms); });
}

}  // namespace match3::server::admin_api
