#include "server/domain/tallies.hpp"

#include <algorithm>

namespace match3::server {

std::int64_t share_of(Tally tally, Verdict verdict, std::int64_t score, std::int64_t rating_change) {
    if (tally == Tally::wins) return verdict == Verdict::won ? 1 : 0;
    return tally == Tally::rating ? rating_change : score;
}

std::int64_t tallied(Tally tally, std::optional<std::int64_t> earlier, std::int64_t value) {
    if (earlier) value = tally == Tally::best_score ? std::max(*earlier, value) : *earlier + value;
    return std::min<std::int64_t>(value, max_score);
}

std::optional<Share> tallied(Tally tally, std::vector<Share> shares) {
    std::stable_sort(shares.begin(), shares.end(), [](const Share& a, const Share& b) { return a.utc_ms < b.utc_ms; });
    std::optional<Share> entry;
    for (Share share : shares) {
        share.value = tallied(tally, entry ? std::optional(entry->value) : std::nullopt, share.value);
        if (!entry || share.value != entry->value) entry = share;
    }
    return entry;
}

}  // namespace match3::server
