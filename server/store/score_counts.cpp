#include "server/store/score_counts.hpp"

#include <map>
#include <tuple>

#include "match3/rules/level.hpp"

namespace match3::server::score_counts {
namespace {

constexpr int bits_per_step = 8;
constexpr int widest_shift = 24;
static_assert(max_score >> widest_shift < 1 << bits_per_step);

// The changes of a busy leaderboard share their counts, where those of a ban each have four of their own.
constexpr int max_changes_per_fold = 1'000;
constexpr std::size_t max_counts_per_fold = 400;

/// By the leaderboard, the shift and the bucket. Two nodes that fold at once lock the counts in this order.
using Differences = std::map<std::tuple<std::int64_t, int, std::int64_t>, std::int64_t>;

void add(Differences& differences, std::int64_t board, std::optional<std::int64_t> score, int entries) {
    for (int shift = 0; score && shift <= widest_shift; shift += bits_per_step)
        differences[{board, shift, *score >> shift}] += entries;
}

}  // namespace

void move(Database& db, std::int64_t board, std::optional<std::int64_t> from, std::optional<std::int64_t> to) {
    if (from == to) return;
    db.run("INSERT INTO score_changes (board, old_score, new_score) VALUES ($1, $2, $3)", {board, from, to});
}

std::int64_t above(Database& db, std::int64_t board, std::int64_t score) {
    return db.number("SELECT " ENTRIES_ABOVE("$1", "$2"), {board, score});
}

Folded fold(Database& db) {
    // A transaction does not skip what it has locked itself.
    db.hold("score_changes");
    Differences differences;
    // The first and last numbers of each unbroken run. A gap may be a change that has yet to be committed.
    std::vector<std::pair<std::int64_t, std::int64_t>> runs;
    int taken = 0;
    db.run(
        "SELECT number, board, old_score, new_score FROM score_changes ORDER BY number LIMIT $1 "
        "/*lock FOR UPDATE SKIP LOCKED*/",
        {max_changes_per_fold}, [&](const Row& row) {
            if (differences.size() >= max_counts_per_fold) return;
            add(differences, row.integer("board"), row.maybe<std::int64_t>("old_score"), -1);
            add(differences, row.integer("board"), row.maybe<std::int64_t>("new_score"), 1);
            const std::int64_t number = row.integer("number");
            if (runs.empty() || runs.back().second + 1 != number) runs.emplace_back(number, number);
            runs.back().second = number;
            ++taken;
        });
    for (const auto& [first, last] : runs)
        db.run("DELETE FROM score_changes WHERE number BETWEEN $1 AND $2", {first, last});
    for (const auto& [count, difference] : differences) {
        if (difference == 0) continue;
        const auto& [board, shift, bucket] = count;
        db.run(
            "INSERT INTO score_counts (board, shift, bucket, entries) VALUES ($1, $2, $3, $4) "
            "ON CONFLICT (board, shift, bucket) DO UPDATE SET entries = score_counts.entries + $4",
            {board, shift, bucket, difference});
    }
    if (taken == 0) return Folded::nothing;
    return taken == max_changes_per_fold || differences.size() >= max_counts_per_fold ? Folded::some : Folded::all;
}

}  // namespace match3::server::score_counts
