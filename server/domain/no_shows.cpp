#include "server/domain/no_shows.hpp"

#include <algorithm>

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

NoShows NoShows::at(std::int64_t utc_ms) const {
    const std::int64_t since_ms = std::min(last_ms, utc_ms);
    return {std::max<std::int64_t>(count - (utc_ms - since_ms) / forgiven_after_ms, 0), since_ms};
}

NoShows NoShows::with_one_more(std::int64_t utc_ms) const {
    return {std::min(at(utc_ms).count + 1, max_count), utc_ms};
}

std::int64_t NoShows::barred_until_ms(std::int64_t first_wait_ms) const {
    if (count == 0) return 0;
    std::int64_t wait_ms = first_wait_ms;
    for (std::int64_t more = 1; more < count; ++more) wait_ms *= wait_growth;
    return last_ms + std::min(wait_ms, max_wait_ms);
}

}  // namespace match3::server
