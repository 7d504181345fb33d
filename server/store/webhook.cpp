#include "server/store/webhook.hpp"

#include <algorithm>

namespace match3::server::webhook {

WebhookState read(Database& db) {
    const auto state = db.one(
        "SELECT w.position, w.problem, f.last, f.deleted, (SELECT number FROM epochs WHERE number = w.epoch) AS sender "
        "FROM webhook w, feed f",
        {}, [](const Row& row) {
            const std::int64_t position = row.integer("position");
            return WebhookState{position, row.as<Epoch>("sender"), row.text("problem"),
                                row.integer("last") - std::max(position, row.integer("deleted"))};
        });
    if (!state) throw StorageError("the table of the webhook has no row");
    return *state;
}

void claim(Database& db, Epoch epoch) {
    db.run("UPDATE webhook SET epoch = $1 WHERE NOT EXISTS (SELECT 1 FROM epochs WHERE number = webhook.epoch)",
           {epoch});
}

void advance(Database& db, Epoch epoch, std::int64_t from, std::int64_t to, std::string_view problem) {
    // Lost history closes every epoch, so no position from before it is stored after it.
    db.run(
        "UPDATE webhook SET position = $3, problem = $4 "
        "WHERE epoch = $1 AND position = $2 AND EXISTS (SELECT 1 FROM epochs WHERE number = $1)",
        {epoch, from, to, problem});
}

void move(Database& db, std::int64_t position) {
    db.run("UPDATE webhook SET position = $1, problem = ''", {position});
}

}  // namespace match3::server::webhook
