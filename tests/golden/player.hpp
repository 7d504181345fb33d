#pragma once

#include <cstdint>
#include <span>

#include "match3/rules/game.hpp"

namespace match3::golden {

/// Those that a version of the rules has.
[[nodiscard]] std::span<const Booster> boosters_in(std::uint32_t rules);

/// Seeded play that uses every kind of input, and ends every game. It shares nothing with the bots or other tests, so
/// that a change to those does not look like one to the rules. Any change here changes every signature.
class Player {
public:
    explicit Player(std::uint32_t number) : state_(number) {}

    Seed seed();
    Terms terms(std::uint32_t rules);
    /// The game must not have ended. It may refuse the input.
    Input next(const Game& game);

private:
    int below(int count);
    Swap swap(const Game& game);

    std::uint64_t state_;
    int inputs_ = 0;
};

}  // namespace match3::golden
