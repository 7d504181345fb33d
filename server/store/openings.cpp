#include "server/store/openings.hpp"

#include <algorithm>

#include "server/store/epochs.hpp"

namespace match3::server::openings {

void add(Database& db, Epoch epoch, std::int64_t id) {
    db.run("INSERT INTO openings (epoch, id) VALUES ($1, $2)", {epoch, id});
}

void mark(Database& db, Epoch epoch, std::size_t writer) {
    db.run(
        "INSERT INTO commit_marks (epoch, writer, commits) VALUES ($1, $2, 1) "
        "ON CONFLICT (epoch, writer) DO UPDATE SET commits = commit_marks.commits + 1",
        {epoch, writer});
}

bool hold(Database& db, const Receipt& receipt) {
    bool has_log = false;
    decltype(Receipt::marked) marked{};
    // One statement, since another node may be closing the epoch.
    db.run(
        "SELECT o.logged, o.closed, (SELECT count(*) FROM epochs WHERE number = o.epoch) AS is_open, "
        "(SELECT max(position) FROM log WHERE position >= $3 AND position < $4) - $3 AS last_row, m.writer, m.commits "
        "FROM openings o LEFT JOIN commit_marks m ON m.epoch = o.epoch WHERE o.epoch = $1 AND o.id = $2",
        {receipt.epoch, receipt.id, epochs::log_position(receipt.epoch, 0), epochs::log_position(receipt.epoch + 1, 0)},
        [&](const Row& row) {
            // A node of an earlier release deletes a log without saying how far it went.
            const bool can_tell = row.flag("is_open") || row.flag("closed");
            has_log = !can_tell || std::max(row.integer("logged"), row.integer("last_row")) >= receipt.logged;
            marked.at(row.as<std::size_t>("writer")) = row.integer("commits");
        });
    return has_log && std::equal(marked.begin(), marked.end(), receipt.marked.begin(), std::greater_equal());
}

bool some_are_missing(Database& db) {
    return db.number("SELECT max(epoch) - min(epoch) + 1 - count(*) FROM openings") != 0;
}

}  // namespace match3::server::openings
