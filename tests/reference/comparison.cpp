#include "tests/reference/comparison.hpp"

#include <algorithm>
#include <stdexcept>
#include <tuple>

#include "tests/reference/plain_game.hpp"

namespace match3::reference {
namespace {

void require(bool holds, const char* what) {
    if (!holds) throw std::runtime_error(what);
}

std::string drawing(const Level& level, const Grid& grid) {
    std::string text;
    for (const std::string& row : rows(level, grid)) text += "  " + row + "\n";
    return text;
}

std::string described(const Input& input) {
    const auto cell = [](Position at) { return std::to_string(at.x) + "," + std::to_string(at.y); };
    const Swap* swap = std::get_if<Swap>(&input.what);
    return (swap != nullptr ? "swap " + cell(swap->from) + ":" + cell(swap->to)
                            : "action " + std::to_string(static_cast<int>(std::get<Action>(input.what)))) +
           " at " + std::to_string(input.time.count()) + " ms";
}

Swap any_swap(const Grid& grid, Dice& dice) {
    const Position from{dice.between(-1, grid.width()), dice.between(-1, grid.height())};
    return {from, {from.x + dice.between(-1, 1), from.y + dice.between(-1, 1)}};
}

/// Prefers combinations, which even play would seldom reach before the specials go off.
Swap legal_swap(const Field& field, std::vector<Swap> legal, Dice& dice) {
    const auto is_ordinary = [&](Swap swap) { return !field.is_combination(swap); };
    if (dice.one_in(2) && !std::ranges::all_of(legal, is_ordinary)) std::erase_if(legal, is_ordinary);
    const Swap swap = legal[dice.below(legal.size())];
    return dice.one_in(2) ? swap : Swap{swap.to, swap.from};
}

/// Mostly a legal swap in good time; otherwise something on the edge of a rule.
Input next_input(const Game& game, const Field& field, Dice& dice) {
    Input input{.seat = dice.one_in(100) ? dice.between(-1, 1) : 0};
    input.time = std::max(game.time(), game.standing(0).settled) + GameTime(dice.between(-1, 8));
    if (const auto deadline = game.deadline(); deadline && dice.one_in(40)) {
        input.time = *deadline + GameTime(dice.between(-1, 1));
    }
    const bool late = input.time >= game.deadline().value_or(GameTime::max());
    if (dice.one_in(late ? 2 : 60)) {
        input.what = static_cast<Action>(dice.between(1, 6));
    } else if (game.ending() || dice.one_in(3)) {
        input.what = any_swap(field.grid, dice);
    } else {
        input.what = legal_swap(field, game.legal(0).list(), dice);
    }
    return input;
}

auto visible_state(const Game& game) {
    const Standing& standing = game.standing(0);
    return std::tuple(game.board(0).grid(), game.legal(0).with_right, game.legal(0).with_below, game.number(0),
                      standing.score, standing.moves, standing.settled, game.time(), game.ending());
}

/// One game in the core with a diff, in the core without, in a mirror and in the reference.
class Comparison {
public:
    Comparison(const std::shared_ptr<const Level>& level, const Seed& seed, Seen& seen)
        : core_(level, Mode::solo, seed), silent_(core_), plain_(level->spec(), seed, seen), mirror_(grid()) {}

    [[nodiscard]] const Game& core() const { return core_; }
    [[nodiscard]] const Field& field() const { return plain_.field(); }
    [[nodiscard]] Grid grid() const { return core_.board(0).grid(); }

    void play(const Input& input) {
        const auto before = visible_state(core_);
        const Diff last_diff = diff_;
        const auto expected = plain_.play(input);
        const auto outcome = core_.play(input, &diff_);
        const auto silent_outcome = silent_.play(input);
        require(bool{outcome} == bool{expected}, "only one of the core and the reference refuses");
        require(bool{outcome} == bool{silent_outcome}, "a diff changes whether it is refused");
        require(visible_state(silent_) == visible_state(core_), "a diff changes the game");
        if (!outcome) {
            require(outcome.error() == expected.error(), "the refusals differ");
            require(visible_state(core_) == before && diff_ == last_diff, "a refusal changed something");
            return;
        }
        check_outcome(*outcome, *expected);
        check_outcome(*silent_outcome, *expected);
        check_diff(*expected);
        check_position();
    }

    void check_position() const {
        require(grid() == field().grid, "the boards differ");
        require(mirror_ == grid(), "the mirror has drifted");
        require(core_.standing(0).score == plain_.standing().score, "the scores differ");
        require(core_.standing(0).moves == plain_.standing().moves, "the counts of moves differ");
        require(core_.standing(0).settled == plain_.standing().settled, "the settle times differ");
        require(core_.ending() == plain_.ending(), "the endings differ");
        if (core_.ending()) return;
        require(field().matches().empty(), "a settled board holds a match");
        require(!core_.legal(0).empty(), "a game goes on without a legal swap");
        require(core_.legal(0).list() == field().legal_swaps(), "the legal swaps differ");
    }

private:
    static void check_outcome(const Outcome& outcome, const PlainMove& expected) {
        require(outcome.waves == std::ssize(expected.waves), "the counts of waves differ");
        require(outcome.points == expected.gained, "the move's points differ");
        require(outcome.shuffled == expected.shuffled, "only one of the core and the reference shuffles");
    }

    void check_diff(const PlainMove& expected) {
        require(diff_.waves.size() == expected.waves.size(), "the diff has other waves");
        require(diff_.shuffle.has_value() == expected.shuffled, "the diff has another shuffle");
        Grid stepped = mirror_;
        require(!diff_.swap || apply(stepped, *diff_.swap), "the diff's swap does not fit");
        for (std::size_t i = 0; i < expected.waves.size(); ++i) {
            require(diff_.waves[i].cleared == expected.waves[i].cleared, "a wave clears other cells");
            require(diff_.waves[i].points == expected.waves[i].points, "a wave's points differ");
            require(apply(stepped, diff_.waves[i]) && stepped == expected.waves[i].after, "a wave ends differently");
        }
        require(apply(mirror_, diff_), "the diff does not fit the mirror");
    }

    Game core_;
    Game silent_;
    PlainGame plain_;
    Grid mirror_;
    Diff diff_;
};

}  // namespace

std::string first_difference(const LevelSpec& level, std::uint32_t moves, Dice& dice, Seen& seen) {
    const auto made = Level::make(level);
    if (bool{made} != PlainGame::accepts(level)) {
        return made ? "only the reference refuses the level" : "only the core refuses: " + made.error().front().message;
    }
    ++seen[made ? "level played" : "level refused"];
    if (!made) return {};

    Comparison games(*made, dice.seed(), seen);
    Grid before = level.board;
    std::optional<Input> input;
    try {
        games.check_position();
        // One more input follows the ending, to be refused.
        for (bool over = false; !over && games.core().standing(0).moves < moves;) {
            over = games.core().ending().has_value();
            before = games.grid();
            input = next_input(games.core(), games.field(), dice);
            games.play(*input);
        }
    } catch (const std::runtime_error& difference) {
        return std::string(difference.what()) + " after " + (input ? described(*input) : "the deal") + " on\n" +
               drawing(**made, before) + "core:\n" + drawing(**made, games.grid()) + "reference:\n" +
               drawing(**made, games.field().grid);
    }
    return {};
}

}  // namespace match3::reference
