#include "server/storage/migrations.hpp"
#include "server/storage/store.hpp"

namespace match3::server {

void Store::check_release() {
    if (!database_.has_table("migrations")) return;
    database_.run("SELECT release FROM migrations WHERE number > $1 AND excludes_older = 1 ORDER BY number DESC",
                  {std::ssize(migrations())}, [](const Row& row) {
                      throw StorageError("it needs match3 " + std::string(row.bytes(0)) + " or later");
                  });
}

std::int64_t Store::schema_version() {
    std::int64_t applied = 0;
    database_.run("SELECT max(number) FROM migrations", {}, [&](const Row& row) { applied = row.integer(0); });
    return applied;
}

void Store::migrate(std::int64_t up_to) {
    database_.exclude_others();
    check_release();
    if (!database_.has_table("migrations")) {
        database_.script(
            "CREATE TABLE migrations ("
            "number INTEGER PRIMARY KEY, release TEXT NOT NULL, excludes_older INTEGER NOT NULL) STRICT");
    }
    for (std::int64_t applied = schema_version(); applied < std::min(up_to, std::ssize(migrations())); ++applied) {
        const Migration& migration = migrations()[applied];
        database_.script(migration.sql.c_str());
        database_.run("INSERT INTO migrations VALUES ($1, $2, $3)",
                      {applied + 1, migration.release, std::int64_t{migration.excludes_older}});
    }
}

}  // namespace match3::server
