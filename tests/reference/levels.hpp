#pragma once

#include <cstdint>
#include <random>
#include <vector>

#include "match3/rules/level.hpp"
#include "match3/rules/random.hpp"

namespace match3::reference {

/// Choices for tests that are the same with every standard library, which the standard distributions are not.
class Dice {
public:
    explicit Dice(std::uint32_t seed) : engine_(seed) {}

    int below(std::size_t count) { return static_cast<int>(engine_() % count); }
    int between(int least, int most) { return least + below(most - least + 1); }
    bool one_in(int count) { return below(count) == 0; }
    Seed seed();

private:
    std::mt19937 engine_;
};

/// How many times its usual seeds a test plays: MATCH3_REFERENCE_ROUNDS, or 1.
[[nodiscard]] int rounds();

/// The table of built-in blocks in docs/rules.md.
[[nodiscard]] std::vector<Profile> built_in_profiles();

/// An endless level of random plain pieces. `specials` has a bit each for line, blast, bomb and flyer.
[[nodiscard]] LevelSpec open_level(int width, int height, int colors, int specials);

[[nodiscard]] Boosters any_boosters(Dice& dice);

/// Adds blocks of the level's own, holes, drawn blocks, listed refills, limits and a goal. The level stays well
/// formed, but its board may hold a match or be impossible to deal.
void furnish(LevelSpec& level, Dice& dice);

/// To a furnished level, adds some of: jelly, locks, exits, spawns, sliding gravity, boosters, targets and stars.
void elaborate(LevelSpec& level, Dice& dice);

/// Makes an elaborated level one of rules version 2, with some of all that this adds.
void enrich(LevelSpec& level, Dice& dice);

/// Like `strain`, for what version 2 adds.
void strain_additions(LevelSpec& level, Dice& dice);

/// Sets one thing to a value at or just beyond the edge of what a level may hold.
void strain(LevelSpec& level, Dice& dice);

}  // namespace match3::reference
