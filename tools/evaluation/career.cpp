#include "tools/evaluation/career.hpp"

#include <algorithm>

#include "server/anticheat/examination.hpp"

namespace match3::tools {
namespace {

constexpr std::array modes{Mode::race, Mode::duel, Mode::campaign, Mode::timed};
constexpr int modes_of_two = 2;
constexpr double plays_favorite_mode = 0.6;
constexpr std::uint32_t far_behind = 1'000;
constexpr double beginner_finds_best = 0.3;
// Whoever walks away from a game does so before one of its first this many moves.
constexpr int moves_to_walk_away = 10;

/// The server's defaults.
Terms terms_of(Mode mode) {
    if (mode == Mode::duel) return {.turns = {.moves = 2, .rounds = 5, .seconds = 30, .misses = 2}};
    return {.seconds = mode == Mode::timed ? 60U : mode == Mode::race ? 90U : 0U};
}

struct Sitter {
    /// Nothing: a rival in a race, whose board does not matter here.
    std::optional<Habits> habits;
    std::uint32_t resigns_after = UINT32_MAX;
};

Sitter sit_down(Habits habits, Mode mode, Dice& dice) {
    if (seats_in(mode) == 1) return {habits};
    if (habits.throws == Throw::resigns) return {habits, static_cast<std::uint32_t>(dice.below(3))};
    if (habits.throws == Throw::plays_like_a_beginner) habits.finds_best = beginner_finds_best;
    if (habits.throws == Throw::plays_worst) {
        habits.program = Program::worst_swap;
        habits.uses_program = 1;
    }
    if (!dice.chance(habits.walks_away)) return {habits};
    return {habits, static_cast<std::uint32_t>(dice.below(moves_to_walk_away))};
}

Seat next_to_play(const Game& game) {
    if (const auto& turn = game.turn()) return turn->seat;
    if (game.seats() == 1 || game.finished(1)) return 0;
    return game.finished(0) || game.time(1) < game.time(0) ? 1 : 0;
}

bool gives_up(const Sitter& sitter, const Game& game, Seat seat) {
    if (game.standing(seat).moves >= sitter.resigns_after) return true;
    if (game.seats() == 1 || !sitter.habits || !sitter.habits->sore_loser) return false;
    const std::uint32_t own = game.standing(seat).score;
    return game.standing(1 - seat).score > std::max(3 * own, own + far_behind);
}

/// Returns the record's bytes.
std::string play_out(const Opening& opening, std::shared_ptr<const Level> level, const std::vector<Sitter>& sitters,
                     Dice& dice) {
    std::string record;
    append(record, opening);
    std::vector<Nonce> nonces;
    for (Seat seat = 0; seat < std::ssize(sitters); ++seat) append(record, nonces.emplace_back(Nonce{seat}));
    Game game = start_game(opening, nonces, std::move(level));

    struct Watched {
        GameTime still_at{};
        SwapSet legal_before;
    };
    std::array<Watched, 2> boards;
    while (!game.ending()) {
        const Seat seat = next_to_play(game);
        const Sitter& sitter = sitters[seat];
        Watched& board = boards[game.turn() ? 0 : seat];
        Input input{seat, GameTime::max(), Action::resign};
        if (sitter.habits) {
            const Play play = choose_play(*sitter.habits, game, seat, board.legal_before, dice);
            input.time = std::max({board.still_at, game.standing(seat).settled, game.time(seat)}) + play.thought;
            if (!gives_up(sitter, game, seat)) input.what = play.what;
        }
        if (const auto end = game.deadline(seat); end && input.time >= *end) input = {seat, *end, Action::time_passed};
        const SwapSet legal = game.legal(seat);
        const auto outcome = game.play(input);
        if (!outcome) {
            MATCH3_CHECK(std::holds_alternative<Boost>(input.what));
            continue;
        }
        append(record, input);
        if (input.is_play()) board = {input.time + settle_per_swap + outcome->waves * settle_per_wave, legal};
    }
    if (const auto& ending = game.ending()) append(record, *ending);
    return record;
}

}  // namespace

Career::Career(const std::vector<LevelFile>& levels, const Habits& habits, const std::optional<Habits>& partner,
               Dice& dice)
    : habits_(habits),
      partner_(partner),
      dice_(dice),
      favorite_(modes[dice.below(partner ? modes_of_two : modes.size())]) {
    for (const LevelFile& file : levels) {
        if (file.in_campaign) campaign_.push_back(&file);
        if (file.id == "modern") modern_ = file.level;
    }
    next_level_ = dice.below(campaign_.size());
}

Mode Career::next_mode() {
    return dice_.chance(plays_favorite_mode) ? favorite_ : modes[dice_.below(partner_ ? modes_of_two : modes.size())];
}

std::shared_ptr<const Level> Career::level_for(Mode mode) {
    return mode == Mode::campaign ? campaign_[next_level_++ % campaign_.size()]->level : modern_;
}

anticheat::Finding Career::next_finding() {
    const Mode mode = next_mode();
    const auto level = level_for(mode);
    Opening opening{.rules = level->spec().rules,
                    .mode = mode,
                    .players = {PlayerId{1}},
                    .secret = dice_.bytes<32>(),
                    .terms = terms_of(mode)};
    std::vector sitters{sit_down(habits_, mode, dice_)};
    if (seats_in(mode) == 2) {
        opening.players.push_back(partner_ ? PlayerId{2} : dice_.bytes<16>());
        const Habits stranger{.uses_program = 1, .timing = Timing::jittered};
        sitters.push_back(partner_             ? sit_down(*partner_, mode, dice_)
                          : mode == Mode::duel ? Sitter{stranger}
                                               : Sitter{});
    }
    const auto record = decode_record(play_out(opening, level, sitters, dice_));
    MATCH3_CHECK(record);
    // A stranger is met only once, so nothing comes of what is found of them.
    const auto findings = anticheat::examine(*record, level, {.seats = partner_ ? 0b11U : 0b1U, .contested = true});
    MATCH3_CHECK(findings);
    return findings->front();
}

}  // namespace match3::tools
