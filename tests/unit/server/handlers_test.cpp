// Deleting an account and exporting it walk the list of handlers, so no table about players may be missing from it.

#include <set>

#include "server/db/migrations.hpp"
#include "server/log/text.hpp"
#include "server/services/handlers/handler.hpp"
#include "tests/unit/server/node_fixture.hpp"

namespace match3::server {
namespace {

/// Those with a column that refers to the table of players, or whose name says that it has a player's id.
std::multiset<std::string> tables_about_players(Database& db) {
    const auto names = db.all(
        "SELECT t.name FROM sqlite_schema t WHERE t.type = 'table' AND ("
        "EXISTS (SELECT 1 FROM pragma_foreign_key_list(t.name) k WHERE k.\"table\" = 'players') OR "
        "EXISTS (SELECT 1 FROM pragma_table_info(t.name) c WHERE "
        "(c.name LIKE '%player%' AND c.type = 'BLOB') OR c.name = 'subject'))",
        {}, [](const Row& row) { return row.text("name"); });
    return {names.begin(), names.end()};
}

TEST(Handlers, EveryTableWithAPlayersIdBelongsToOne) {
    std::multiset<std::string> claimed;
    for (const Handler* handler : handlers()) {
        for (const std::string& table : split_list(handler->tables)) claimed.insert(table);
    }
    const auto db = open_sqlite(":memory:", Access::write);
    migrate(*db);
    EXPECT_EQ(tables_about_players(*db), claimed);

    db->script("CREATE TABLE gifts (giver BLOB REFERENCES players); CREATE TABLE notes (player BLOB)");
    EXPECT_EQ(tables_about_players(*db).size(), claimed.size() + 2) << "the check would notice new ones";
}

}  // namespace
}  // namespace match3::server
