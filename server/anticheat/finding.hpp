#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "match3/replay/record.hpp"

namespace match3::anticheat {

/// Something that a cheat does more often than an honest player can. Stored in this order, so add only at the end.
enum class Measure : std::uint8_t {
    /// The swap was the best or nearly so, by its first wave.
    best_wave,
    /// The same, by all the waves that the blocks in sight make.
    best_cascade,
    /// It did not stand out as the best, and did better than it does with each of `redraws` other refills.
    lucky,
    /// It had only just become possible, and came sooner than a person can react.
    hasty,
    /// An easy position and a hard one took the same time.
    even,
    /// The loser of a game of two made no contest of it.
    thrown,
};
inline constexpr int measure_count = 6;
inline constexpr int redraws = 7;
/// Less than a person needs to find a swap on a board that has just settled, and to make it.
inline constexpr GameTime least_reaction{250};

struct Count {
    std::uint16_t hits = 0;
    std::uint16_t chances = 0;
    /// Only for the sentence. Of the best swaps: the sum of each choice's worth, in percent of the best's. Of a thrown
    /// game: 1 if this seat won it.
    std::uint16_t detail = 0;

    void add(bool hit) {
        ++chances;
        if (hit) ++hits;
    }

    friend bool operator==(Count, Count) = default;
};

/// What one game shows of one seat. It holds counts and no judgment, so that new thresholds apply to old games.
struct Finding {
    std::array<Count, measure_count> counts{};
    /// Only with a chance of `Measure::thrown`.
    PlayerId opponent{};

    Count& operator[](Measure measure) { return counts[static_cast<int>(measure)]; }
    const Count& operator[](Measure measure) const { return counts[static_cast<int>(measure)]; }
    [[nodiscard]] bool empty() const { return *this == Finding{}; }

    friend bool operator==(const Finding&, const Finding&) = default;
};

[[nodiscard]] std::string encode(const Finding& finding);
/// Measures that the bytes lack are empty, and those that a later release added are ignored.
[[nodiscard]] Finding decode_finding(std::string_view bytes);

}  // namespace match3::anticheat
