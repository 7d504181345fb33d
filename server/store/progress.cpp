#include "server/store/progress.hpp"

namespace match3::server::progress {

namespace {

Best read_best(const Row& row) {
    return {row.as<std::uint32_t>("best_score"), row.as<std::uint32_t>("stars"), row.integer("won_ms")};
}

}  // namespace

Progress of(Database& db, const PlayerId& player) {
    Progress won;
    db.run("SELECT level, best_score, stars, won_ms FROM progress WHERE player = $1", {player},
           [&](const Row& row) { won.emplace(row.bytes("level"), read_best(row)); });
    return won;
}

std::optional<std::uint32_t> stars_on(Database& db, const PlayerId& player, std::string_view level) {
    return db.one("SELECT stars FROM progress WHERE player = $1 AND level = $2", {player, level},
                  [](const Row& row) { return row.as<std::uint32_t>("stars"); });
}

Totals totals(Database& db, const PlayerId& player) {
    const auto read = [](const Row& row) {
        return Totals{row.as<std::uint32_t>("levels"), row.as<std::uint32_t>("stars")};
    };
    return db
        .one(
            "SELECT count(*) AS levels, CAST(coalesce(sum(stars), 0) AS BIGINT) AS stars FROM progress WHERE player = "
            "$1",
            {player}, read)
        .value_or(Totals{});
}

Record record(Database& db, const PlayerId& player, std::string_view level, std::string_view previous) {
    Record found;
    // One query, since the database may be far away.
    db.run(
        "SELECT 'win' AS kind, level, best_score, stars, won_ms FROM progress "
        "WHERE player = $1 AND ($2 = '' OR level IN ($2, $3)) "
        "UNION ALL SELECT 'total', '', 0, CAST(coalesce(sum(stars), 0) AS BIGINT), 0 FROM progress WHERE player = $1 "
        "UNION ALL SELECT 'link', f.level, 0, f.gate, 0 FROM former_links f "
        "JOIN progress p ON p.player = $1 AND p.level = f.previous AND p.won_ms <= f.until_ms WHERE $2 IN ('', "
        "f.level) "
        "UNION ALL SELECT 'link', f.level, 0, f.gate, 0 FROM former_links f "
        "JOIN players a ON a.id = $1 AND a.created_ms <= f.until_ms WHERE f.previous = ''",
        {player, level, previous}, [&](const Row& row) {
            const std::string_view kind = row.bytes("kind");
            if (kind == "win") found.won.emplace_back(row.bytes("level"), read_best(row));
            if (kind == "total") found.stars = row.as<std::uint32_t>("stars");
            if (kind == "link") found.former_gates.emplace_back(row.bytes("level"), row.as<std::uint32_t>("stars"));
        });
    return found;
}

bool any(Database& db) {
    return db.any("SELECT 1 FROM progress LIMIT 1");
}

void add_win(Database& db, const PlayerId& player, std::string_view level, const SeatResult& result,
             std::int64_t utc_ms) {
    db.run(
        "INSERT INTO progress (player, level, best_score, stars, won_ms) "
        "SELECT id, $2, $3, $4, $5 FROM players WHERE id = $1 AND deleted = 0 "
        "ON CONFLICT (player, level) DO UPDATE SET "
        "best_score = CASE WHEN $3 > progress.best_score THEN $3 ELSE progress.best_score END, "
        "stars = CASE WHEN $4 > progress.stars THEN $4 ELSE progress.stars END",
        {player, level, result.score, result.stars, utc_ms});
}

bool erase_some(Database& db, const PlayerId& player, int count) {
    return db.count_rows(
               "DELETE FROM progress WHERE player = $1 AND level <= (SELECT max(level) FROM "
               "(SELECT level FROM progress WHERE player = $1 ORDER BY level LIMIT $2) AS slice) RETURNING 1",
               {player, count}) == count;
}

}  // namespace match3::server::progress
