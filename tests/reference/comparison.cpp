#include "tests/reference/comparison.hpp"

#include <span>
#include <tuple>

#include "tests/reference/acceptance.hpp"
#include "tests/reference/inputs.hpp"
#include "tests/reference/plain_game.hpp"
#include "tests/reference/story.hpp"

namespace match3::reference {
namespace {

std::string drawing(const Level& level, const Grid& grid) {
    std::string text;
    for (const std::string& row : rows(level, grid)) text += "  " + row + "\n";
    return text;
}

auto visible_state(const Game& game) {
    return std::tuple(game.board(0).grid(), game.legal(0).with_right, game.legal(0).with_below, game.legal(0).taps,
                      game.number(0), game.standing(0), game.time(), game.deadline(), game.offer(), game.ending());
}

/// One game in the core with a diff, in the core without, in a mirror and in the reference.
class Comparison {
public:
    Comparison(const std::shared_ptr<const Level>& level, const Seed& seed, const Terms& terms, Seen& seen)
        : core_(level, Mode::solo, seed, terms),
          silent_(core_),
          plain_(level->spec(), seed, terms, seen),
          chutes_(plain_chutes(level->spec())),
          mirror_(grid()),
          seen_(seen) {}

    [[nodiscard]] const Game& core() const { return core_; }
    [[nodiscard]] const Field& field() const { return plain_.field(); }
    [[nodiscard]] Grid grid() const { return core_.board(0).grid(); }

    void play(const Input& input) {
        const auto before = visible_state(core_);
        const Diff last_diff = diff_;
        const Standing last_standing = core_.standing(0);
        const Field last_field = field();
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
        check_story(last_field, chutes_, input, diff_, last_standing, core_.standing(0), seen_);
    }

    void check_position() const {
        require(grid() == field().grid, "the boards differ");
        require(mirror_ == grid(), "the mirror has drifted");
        require(core_.standing(0).score == plain_.standing().score, "the scores differ");
        require(core_.standing(0).moves == plain_.standing().moves, "the counts of moves differ");
        require(core_.standing(0).settled == plain_.standing().settled, "the settle times differ");
        require(core_.standing(0) == plain_.standing(), "the moves, targets or boosters left differ");
        require(core_.number(0) == plain_.number(), "the boards' numbers differ");
        require(core_.offer() == plain_.offer(), "the offers differ");
        require(core_.deadline() == plain_.deadline(), "the deadlines differ");
        require(core_.time_left(core_.time()) == plain_.time_left(), "the times left differ");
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

    void check_waves(std::span<const Wave> waves, const PlainWaves& expected, Grid& stepped) const {
        for (std::size_t i = 0; i < expected.size(); ++i) {
            require(waves[i].cleared == expected[i].cleared.cells, "a wave clears other cells");
            require(waves[i].points == expected[i].points, "a wave's points differ");
            const Grid before = stepped;
            if (apply(stepped, waves[i]) && stepped == expected[i].after) continue;
            const Level& level = core_.level();
            throw std::runtime_error("wave " + std::to_string(i + 1) + " turns\n" + drawing(level, before) + "into\n" +
                                     drawing(level, stepped) + "and not\n" + drawing(level, expected[i].after));
        }
    }

    void check_diff(const PlainMove& expected) {
        require(diff_.waves.size() == expected.waves.size(), "the diff has other waves");
        require(diff_.shuffle.has_value() == expected.shuffled, "the diff has another shuffle");
        require(diff_.bonus == expected.bonus, "the diff has another bonus");
        Grid stepped = mirror_;
        require(!diff_.swap || apply(stepped, *diff_.swap), "the diff's swap does not fit");
        check_waves(diff_.waves, expected.waves, stepped);
        require(std::max<std::size_t>(diff_.finale.size(), 1) == expected.finale.size() + 1,
                "the finale has other waves");
        if (!diff_.finale.empty()) {
            require(apply(stepped, diff_.finale[0]), "the finale's specials do not fit");
            check_waves(std::span(diff_.finale).subspan(1), expected.finale, stepped);
        }
        require(apply(mirror_, diff_), "the diff does not fit the mirror");
    }

    Game core_;
    Game silent_;
    PlainGame plain_;
    std::vector<PlainChute> chutes_;
    Grid mirror_;
    Diff diff_;
    Seen& seen_;
};

}  // namespace

std::string first_difference(const LevelSpec& level, std::uint32_t moves, Dice& dice, Seen& seen) {
    const auto made = Level::make(level);
    const std::string_view broken = broken_condition(level);
    if (made && !broken.empty()) return "only the reference refuses the level, for its " + std::string(broken);
    if (!made && broken.empty()) return "only the core refuses: " + made.error().front().message;
    ++seen[broken];
    ++seen[made ? "level played" : "level refused"];
    if (!made) return {};

    if (!level.empty_cells.empty()) ++seen["cells start empty"];
    if (!level.random_color_cells.empty()) ++seen["block of a random color"];
    if (!level.deal_colors.empty()) ++seen["colors of the deal"];

    const Seed seed = dice.seed();
    Comparison games(*made, seed, any_terms(level, dice), seen);
    Grid before = level.board;
    std::optional<Input> input;
    try {
        games.check_position();
        // One more input follows the ending, to be refused.
        for (bool over = false; !over && games.core().standing(0).moves < moves;) {
            over = games.core().ending().has_value();
            before = games.grid();
            input = next_input(games.core(), dice);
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
