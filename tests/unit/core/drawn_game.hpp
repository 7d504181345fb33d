#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "match3/rules/game.hpp"

namespace match3 {

using Rows = std::vector<std::string>;

/// The rows with one space between tokens, so that a test may line up its columns.
[[nodiscard]] Rows drawing(const Rows& rows);

[[nodiscard]] Seed numbered_seed(int number);

/// Level keys for four columns: no specials, and new pieces that match nothing for a while.
inline const std::string quiet = R"(
specials = []
refill = ["C W C W C W", "W C W C W C", "C W C W C W", "W C W C W C"]
)";

/// A game on a board drawn as text, which shows its last move as text.
class DrawnGame {
public:
    /// `keys` is the rest of the level's file. With no rows, they decide the board too.
    explicit DrawnGame(const Rows& board, const std::string& keys = "specials = []", int seed = 0,
                       const Terms& terms = {});

    /// "accepted", or the refusal's name.
    std::string_view answer(const Input& input);
    std::string_view answer(Position from, Position to) { return answer({.what = Swap{from, to}}); }
    /// These throw if the input is refused.
    Outcome play(const Input& input);
    Outcome play(Position from, Position to, GameTime time = {});
    Outcome play_any(GameTime time = {});

    [[nodiscard]] const Game& game() const { return game_; }
    [[nodiscard]] const Standing& standing() const { return game_.standing(0); }
    [[nodiscard]] const Diff& diff() const { return diff_; }
    [[nodiscard]] Swap any_legal() const { return game_.legal(0).nth(0); }
    /// Such as "out_of_moves, won", or "playing".
    [[nodiscard]] std::string state() const;

    [[nodiscard]] Rows board() const;
    // The last move's first wave, before any random piece has entered. An emptied cell is "_".
    [[nodiscard]] Rows after_clearing() const;
    [[nodiscard]] Rows after_falling() const;
    /// "x" where the first wave cleared a block, and "." elsewhere.
    [[nodiscard]] Rows cleared() const;
    /// The board before the last move, with its swap and this wave.
    [[nodiscard]] Rows after(const Wave& wave) const;

private:
    Game game_;
    Grid before_;
    Diff diff_;
};

}  // namespace match3
