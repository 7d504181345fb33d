#include "tests/unit/core/drawn_game.hpp"

#include <algorithm>
#include <stdexcept>

#include "match3/level_file/level_file.hpp"

namespace match3 {
namespace {

std::shared_ptr<const Level> level_with(const Rows& board, const std::string& keys) {
    std::string text;
    for (const std::string& row : board) text += row + "\n";
    return parse_level(board.empty() ? keys : "board = '''\n" + text + "'''\n" + keys, "drawn.toml").level;
}

}  // namespace

Rows drawing(const Rows& rows) {
    Rows squeezed = rows;
    for (std::string& row : squeezed) {
        row.erase(std::unique(row.begin(), row.end(), [](char a, char b) { return a == ' ' && b == ' '; }), row.end());
    }
    return squeezed;
}

Seed numbered_seed(int number) {
    return {static_cast<std::uint8_t>(number), static_cast<std::uint8_t>(number >> 8)};
}

DrawnGame::DrawnGame(const Rows& board, const std::string& keys, int seed, const Terms& terms)
    : game_(level_with(board, keys), Mode::solo, numbered_seed(seed), terms) {}

std::string_view DrawnGame::answer(const Input& input) {
    const auto outcome = game_.play(input);
    return outcome ? "accepted" : name(outcome.error());
}

Outcome DrawnGame::play(const Input& input) {
    before_ = game_.board(0).grid();
    const auto outcome = game_.play(input, &diff_);
    if (!outcome) throw std::runtime_error("the input was refused: " + std::string(name(outcome.error())));
    return *outcome;
}

Outcome DrawnGame::play(Position from, Position to, GameTime time) {
    return play({.time = time, .what = Swap{from, to}});
}

Outcome DrawnGame::play_any(GameTime time) {
    return play(any_legal().from, any_legal().to, time);
}

std::string DrawnGame::state() const {
    const auto& ending = game_.ending();
    if (!ending) return "playing";
    return std::string(name(ending->reason)) + (ending->seats[0].verdict == Verdict::won ? ", won" : ", lost");
}

Rows DrawnGame::board() const {
    return rows(game_.level(), game_.board(0).grid());
}

Rows DrawnGame::after_clearing() const {
    const Wave& wave = diff_.waves.at(0);
    return after({wave.cleared, wave.changed, wave.made});
}

Rows DrawnGame::after_falling() const {
    const Wave& wave = diff_.waves.at(0);
    return after({wave.cleared, wave.changed, wave.made, wave.moved});
}

Rows DrawnGame::cleared() const {
    Rows marks(before_.height(), std::string(before_.width(), '.'));
    for (const Position at : diff_.waves.at(0).cleared) marks[at.y][at.x] = 'x';
    return marks;
}

Rows DrawnGame::after(const Wave& wave) const {
    Grid grid = before_;
    MATCH3_CHECK(apply(grid, Diff{diff_.swap, {wave}}));
    return rows(game_.level(), grid);
}

}  // namespace match3
