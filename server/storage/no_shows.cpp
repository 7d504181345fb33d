#include "server/storage/no_shows.hpp"

namespace match3::server {
namespace {

constexpr std::int64_t hour_ms = 3'600'000;
constexpr std::int64_t max_wait_ms = hour_ms;
constexpr std::int64_t wait_growth = 3;
// One is forgiven for each such time without another.
constexpr std::int64_t forgiven_after_ms = 3 * hour_ms;
// So that a day forgives all.
constexpr std::int64_t max_count = 8;

}  // namespace

std::int64_t NoShows::barred_until_ms(std::int64_t first_wait_ms) const {
    if (count == 0) return 0;
    std::int64_t wait_ms = first_wait_ms;
    for (std::int64_t more = 1; more < count; ++more) wait_ms *= wait_growth;
    return last_ms + std::min(wait_ms, max_wait_ms);
}

NoShows find_no_shows(Store& store, const PlayerId& player, std::int64_t utc_ms) {
    NoShows found;
    store.database().run("SELECT misses, last_ms FROM no_shows WHERE player = $1", {blob(player)}, [&](const Row& row) {
        found.last_ms = std::min(row.integer(1), utc_ms);
        found.count = std::max<std::int64_t>(row.integer(0) - (utc_ms - found.last_ms) / forgiven_after_ms, 0);
    });
    return found;
}

void add_no_show(Store& store, const PlayerId& player, std::int64_t utc_ms) {
    if (const auto account = store.find_player(player); !account || account->deleted) return;
    store.database().run(
        "INSERT INTO no_shows (player, misses, last_ms) VALUES ($1, $2, $3) "
        "ON CONFLICT (player) DO UPDATE SET misses = $2, last_ms = $3",
        {blob(player), std::min(find_no_shows(store, player, utc_ms).count + 1, max_count), utc_ms});
}

}  // namespace match3::server
