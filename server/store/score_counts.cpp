#include "server/store/score_counts.hpp"

#include "match3/rules/level.hpp"

namespace match3::server {
namespace {

constexpr int bits_per_step = 8;
constexpr int widest_shift = 24;
constexpr std::int64_t last_in_range = (1 << bits_per_step) - 1;
static_assert(max_score >> widest_shift <= last_in_range);

}  // namespace

void ScoreCounts::move(std::optional<std::int64_t> from, std::optional<std::int64_t> to) {
    for (int shift = 0; shift <= widest_shift; shift += bits_per_step) {
        if (from && to && *from >> shift == *to >> shift) return;
        if (from) add(shift, *from >> shift, -1);
        if (to) add(shift, *to >> shift, 1);
    }
}

std::int64_t ScoreCounts::above(std::int64_t score) {
    std::int64_t count = 0;
    for (int shift = 0; shift <= widest_shift; shift += bits_per_step) {
        count += sum(shift, (score >> shift) + 1, (score >> shift) | last_in_range);
    }
    return count;
}

std::int64_t ScoreCounts::total() {
    return sum(widest_shift, 0, last_in_range);
}

void ScoreCounts::add(int shift, std::int64_t bucket, int change) {
    database_.defer(
        "INSERT INTO score_counts (board, shift, bucket, entries) VALUES ($1, $2, $3, $4) "
        "ON CONFLICT (board, shift, bucket) DO UPDATE SET entries = score_counts.entries + $4",
        {board_, shift, bucket, change});
}

std::int64_t ScoreCounts::sum(int shift, std::int64_t first, std::int64_t last) {
    return database_.number(
        "SELECT sum(entries) FROM score_counts WHERE board = $1 AND shift = $2 AND bucket BETWEEN $3 AND $4",
        {board_, shift, first, last});
}

}  // namespace match3::server
