#include "tools/rating/trial.hpp"

#include <algorithm>

#include "match3/bots/bots.hpp"
#include "match3/bots/skill.hpp"
#include "match3/bots/thinking.hpp"
#include "match3/level_file/goal_reach.hpp"
#include "tools/seeds.hpp"

namespace match3::tools {
namespace {

/// The planner saves its specials until its moves run low, so it is told how many the time limit leaves.
Sight with_time_as_moves(const Game& game) {
    constexpr GameTime usual_move = trial_think_time + settle_per_swap + 3 * settle_per_wave;
    Sight sight = game.sight(0);
    if (game.level().spec().seconds == 0) return sight;
    const auto moves = static_cast<std::uint32_t>(game.time_left(sight.standing.settled) / usual_move);
    sight.standing.moves_left = std::clamp(moves, 1U, sight.standing.moves_left);
    return sight;
}

class Chooser {
public:
    Chooser(Bot bot, std::optional<int> skill, std::uint64_t number)
        : bot_(bot), skill_(skill), random_(number), whim_(number << 16) {}

    /// Returns false if it wants no booster now, or the game refuses it.
    bool boost(Game& game, GameTime time) const {
        const auto wanted = booster_to_use(game.sight(0), whim_);
        return wanted && game.play({.time = time, .what = *wanted});
    }

    Swap choose(const Game& game) {
        // Knuth's multiplicative hash, so that the whims of neighboring moves have nothing in common.
        const std::uint64_t whim = ++whim_ * 0x9e3779b97f4a7c15;
        if (skill_) return skilled_swap(with_time_as_moves(game), *skill_, whim);
        if (bot_ == Bot::greedy) return greedy_swap(game.sight(0), whim);
        if (bot_ == Bot::planner) return planned_swap(with_time_as_moves(game), whim);
        return random_.choose(game.legal(0));
    }

private:
    Bot bot_;
    std::optional<int> skill_;
    RandomBot random_;
    std::uint64_t whim_;
};

bool meets_goal(const Game& game) {
    const Standing& standing = game.standing(0);
    return standing.score >= game.level().spec().goal.score && standing.targets_left == TargetCounts{};
}

/// Of a game that is not won, when it ends, first offers a continue, or is stopped.
Loss loss_of(const Game& game) {
    const auto& ending = game.ending();
    if (ending && ending->reason == EndReason::stuck) return Loss::stuck;
    if (ending && ending->reason == EndReason::counted_down) return Loss::counted_down;
    if (!is_within_reach(game.sight(0))) return Loss::goal_out_of_reach;
    if (ending && ending->reason == EndReason::out_of_time) return Loss::out_of_time;
    return ending || game.offer() ? Loss::out_of_moves : Loss::stopped;
}

std::uint32_t overtime(const LevelSpec& spec) {
    return spec.moves == 0 ? 0 : std::clamp(spec.moves, 10U, max_continue_moves);
}

}  // namespace

std::string_view name(Bot bot) {
    return std::array<std::string_view, all_bots.size()>{"random", "greedy", "planner"}[static_cast<int>(bot)];
}

std::string_view name(Loss loss) {
    return std::array<std::string_view, all_losses.size()>{
        "out_of_moves", "out_of_time", "stuck", "counted_down", "goal_out_of_reach", "stopped"}[static_cast<int>(loss)];
}

std::uint32_t most_moves_tried(const Level& level) {
    const LevelSpec& spec = level.spec();
    return spec.moves == 0 ? max_trial_moves : std::min(spec.moves + overtime(spec), max_trial_moves);
}

Trial play_trial(const std::shared_ptr<const Level>& level, Bot bot, std::uint64_t number,
                 const TrialOptions& options) {
    const LevelSpec& spec = level->spec();
    Terms terms{.continue_seconds = 1};
    if (options.boosters) terms.boosters = {*options.boosters};
    Game game(level, Mode::solo, seed_from(number), terms);
    const Standing& standing = game.standing(0);
    Chooser chooser(bot, options.skill, number);
    Trial trial;
    while (!game.ending() && standing.moves < max_trial_moves) {
        const bool in_overtime = game.continues() > 0;
        if (in_overtime && (trial.moves_needed || game.offer())) break;
        if (game.offer() && !options.plays_on) break;
        Input input{.time = game.time(), .what = Continue{overtime(spec)}};
        if (!game.offer()) {
            input.time = standing.settled + (spec.seconds != 0 ? trial_think_time : GameTime{});
            input.what = chooser.choose(game);
            if (input.time >= game.deadline().value_or(GameTime::max())) input.what = Action::time_passed;
        }
        input.time = std::max(input.time, game.time());
        const bool boosted = options.boosters && !in_overtime && input.is_play() && chooser.boost(game, input.time);
        if (!boosted) MATCH3_CHECK(game.play(input));

        if (!in_overtime) {
            trial.score = standing.score;
            trial.targets_left = standing.targets_left;
            if (game.offer()) trial.loss = loss_of(game);
        }
        if (!trial.moves_needed && meets_goal(game)) {
            // Moves that blocks or boosters gave were no part of the limit.
            const std::int64_t given = spec.moves + game.continues() * overtime(spec);
            const std::int64_t spent = spec.moves != 0 ? given - standing.moves_left : standing.moves;
            // A booster costs no move, but needs one to be left.
            trial.moves_needed = static_cast<std::uint32_t>(std::max<std::int64_t>(spent + (boosted ? 1 : 0), 1));
        }
    }
    const auto& ending = game.ending();
    trial.cut_short = !ending && game.continues() == 0 && (options.plays_on || !game.offer());
    trial.won = game.continues() == 0 && (ending ? ending->seats[0].verdict == Verdict::won : meets_goal(game));
    if (!trial.won && game.continues() == 0) trial.loss = loss_of(game);
    trial.score_left = spec.goal.score - std::min(trial.score, spec.goal.score);
    if (ending && ending->reason == EndReason::counted_down) trial.moves_needed.reset();
    return trial;
}

}  // namespace match3::tools
