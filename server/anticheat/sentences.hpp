#pragma once

// Measures in words, for staff.

#include "server/anticheat/finding.hpp"

namespace match3::anticheat {

/// Counts, summed over some games.
struct Totals {
    int games = 0;
    int hits = 0;
    int chances = 0;
    int detail = 0;
};

[[nodiscard]] std::string_view label(Measure measure);
[[nodiscard]] std::string sentence(Measure measure, const Totals& totals, double honest_share);

}  // namespace match3::anticheat
