#include "server/storage/search.hpp"

namespace match3::server {
namespace {

std::vector<Bytes<16>> select_ids(Store& store, const char* sql, Database::Arguments arguments) {
    std::vector<Bytes<16>> ids;
    store.database().run(sql, arguments, [&](const Row& row) { ids.push_back(column_as<Bytes<16>>(row, 0)); });
    return ids;
}

}  // namespace

std::vector<PlayerId> players_in(Store& store, const IdRange& ids, int count) {
    return select_ids(store, "SELECT id FROM players WHERE id BETWEEN $1 AND $2 ORDER BY id LIMIT $3",
                      {blob(ids.first), blob(ids.last), count});
}

std::vector<GameId> games_in(Store& store, const IdRange& ids, int count) {
    return select_ids(store, "SELECT id FROM games WHERE id BETWEEN $1 AND $2 ORDER BY id LIMIT $3",
                      {blob(ids.first), blob(ids.last), count});
}

std::vector<PlayerId> players_named(Store& store, std::string name, int count) {
    // As both databases lower a stored name.
    for (char& c : name) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return select_ids(store, "SELECT id FROM players WHERE name IS NOT NULL AND lower(name) = $1 LIMIT $2",
                      {name, count});
}

}  // namespace match3::server
