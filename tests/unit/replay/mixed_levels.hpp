#pragma once

#include <initializer_list>
#include <memory>
#include <random>
#include <string>

#include "match3/rules/game.hpp"

namespace match3 {

/// Seeded levels that mix all mechanics, and seeded play on them.
class MixedLevels {
public:
    explicit MixedLevels(unsigned seed) : random_(seed) {}

    /// One that the rules accept. Its goal may be impossible.
    std::shared_ptr<const Level> level();
    /// A play or a grant, which the game may refuse.
    Input input(const Game& game);
    int below(int count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }

private:
    std::string text();
    std::string board();
    std::string cell();
    std::string one_of(std::initializer_list<const char*> choices);

    std::mt19937 random_;
};

}  // namespace match3
