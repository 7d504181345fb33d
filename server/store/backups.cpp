#include "server/store/backups.hpp"

namespace match3::server::backups {

void mark(Database& db, std::int64_t taken_ms) {
    db.run("INSERT INTO backup (taken_ms) VALUES ($1)", {taken_ms});
}

std::optional<std::int64_t> take_mark(Database& db) {
    return db.one("DELETE FROM backup RETURNING taken_ms", {}, [](const Row& row) { return row.integer("taken_ms"); });
}

}  // namespace match3::server::backups
