#pragma once

// The game as docs/rules.md tells it, cell by cell. It takes types from the core, but no logic and no numbers.

#include <optional>
#include <vector>

#include "tests/reference/draws.hpp"
#include "tests/reference/field.hpp"
#include "tests/reference/seen.hpp"

namespace match3::reference {

struct PlainWave {
    Cells cleared;
    std::uint32_t points = 0;
    Grid after;
};

struct PlainMove {
    std::vector<PlainWave> waves;
    std::uint32_t gained = 0;
    bool shuffled = false;
};

class PlainGame {
public:
    [[nodiscard]] static bool accepts(const LevelSpec& level);

    /// The level must be accepted. It and `seen` must outlive the game.
    PlainGame(const LevelSpec& level, const Seed& seed, Seen& seen);

    Result<PlainMove, Refusal> play(const Input& input);

    [[nodiscard]] const Field& field() const { return field_; }
    [[nodiscard]] const Standing& standing() const { return standing_; }
    [[nodiscard]] const std::optional<Ending>& ending() const { return ending_; }

private:
    [[nodiscard]] std::optional<Refusal> refusal(const Input& input) const;
    PlainMove move(Swap swap, GameTime time);
    PlainWave wave(std::uint32_t number, Swap swap);
    void fall(int x);
    void end(EndReason reason);

    const LevelSpec& level_;
    Seen& seen_;
    Field field_;
    std::vector<Draws> refills_;
    std::vector<std::vector<Cell>> still_listed_;
    Draws shuffles_;
    Draws flyers_;
    GameTime time_{};
    Standing standing_;
    std::optional<Ending> ending_;
};

}  // namespace match3::reference
