#pragma once

// Who the evaluation simulates.

#include <span>
#include <string_view>

#include "tools/evaluation/habits.hpp"

namespace match3::tools {

enum class Aim : std::uint8_t {
    /// Together, these are the honest population, of which at most one in 1,000 is to be flagged.
    honest,
    /// 95% are to be flagged within 20 games.
    caught,
    /// It is only reported.
    none,
};

struct Sample {
    Habits habits;
    /// The one opponent of all their games.
    std::optional<Habits> partner;
};

struct Group {
    std::string_view id;
    Aim aim;
    /// Its size, in percent of the honest population.
    int percent;
    Sample (*draw)(Dice& dice);
};

/// A group's place seeds its dice, so new ones go at the end.
[[nodiscard]] std::span<const Group> groups();

}  // namespace match3::tools
