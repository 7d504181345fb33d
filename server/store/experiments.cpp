#include "server/store/experiments.hpp"

namespace match3::server::experiments {
namespace {

#define SELECT_EXPERIMENT "SELECT description, started_ms, edited_ms, ended_ms FROM experiments "

Stored read_stored_experiment(const Row& row) {
    return {row.text("description"), row.integer("started_ms"), row.integer("edited_ms"), row.integer("ended_ms")};
}

}  // namespace

void set_running(Database& db, std::span<const Definition> running, std::int64_t utc_ms) {
    // One that goes on is ended and resumed at the same time, which is no edit.
    db.run("UPDATE experiments SET ended_ms = $1 WHERE ended_ms IS NULL", {utc_ms});
    for (const Definition& each : running) {
        db.run(
            "INSERT INTO experiments (name, split, contents, description, started_ms) VALUES ($1, $2, $3, $4, $5) "
            "ON CONFLICT (name) DO UPDATE SET split = $2, contents = $3, description = $4, ended_ms = NULL, "
            "edited_ms = CASE WHEN (experiments.contents <> $3 OR experiments.ended_ms <> $5) "
            "AND EXISTS (SELECT 1 FROM participants WHERE experiment = $1) THEN $5 ELSE experiments.edited_ms END",
            {each.name, each.split, each.contents, Blob{each.description}, utc_ms});
    }
}

std::string split_in_use(Database& db, std::string_view name) {
    return db.bytes(
        "SELECT split FROM experiments WHERE name = $1 AND EXISTS (SELECT 1 FROM participants WHERE experiment = $1)",
        {name});
}

std::optional<Stored> find(Database& db, std::string_view name) {
    return db.one(SELECT_EXPERIMENT "WHERE name = $1", {name}, read_stored_experiment);
}

std::vector<Stored> latest(Database& db, int count) {
    return db.all(SELECT_EXPERIMENT "ORDER BY ended_ms DESC NULLS FIRST, started_ms DESC, name LIMIT $1", {count},
                  read_stored_experiment);
}

}  // namespace match3::server::experiments
