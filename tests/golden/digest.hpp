#pragma once

#include <cstdint>
#include <string>

#include "match3/rules/game.hpp"

namespace match3::golden {

/// FNV-1a over numbers, so that neither a type's size nor the order of its bytes plays a part.
class Digest {
public:
    /// All that can be seen of a game: board, legal swaps, standing, times, offer and ending.
    void add_game(const Game& game);
    void add_diff(const Diff& diff);

    template <class... Numbers>
    void add(Numbers... numbers) {
        (mix(static_cast<std::int64_t>(numbers)), ...);
    }

    [[nodiscard]] std::string hex() const;

private:
    void mix(std::int64_t number);
    void add_wave(const Wave& wave);

    std::uint64_t hash_ = 0xcbf29ce484222325;
};

}  // namespace match3::golden
