#include "server/tuning/move_limits.hpp"

#include <algorithm>
#include <cmath>

#include "match3/bots/skill.hpp"
#include "match3/replay/replay.hpp"
#include "server/domain/results.hpp"

namespace match3::server::tuning {
namespace {

// With the next three, these bound a study at about 18,000 moves by the bot.
constexpr std::size_t max_losses_played_on = 400;
constexpr std::size_t max_finishes_tried = 250;
constexpr std::int64_t moves_in_a_finish = 8;
// The search for the skill halves its step until that is below this.
constexpr int least_skill_step = 6;
// A level whose blocks give moves might never run out.
constexpr int max_bot_moves = 2 * max_added_moves;
constexpr int replays_per_slice = 25;
constexpr int bot_games_per_slice = 3;

bool is_goal_met(const Game& game) {
    const Standing& standing = game.standing(0);
    return standing.score >= game.level().spec().goal.score && standing.targets_left == TargetCounts{};
}

bool is_extra_moves(const Input& input) {
    const auto* boost = std::get_if<Boost>(&input.what);
    return boost != nullptr && boost->booster() == Booster::extra_moves;
}

RateEstimate with_interval(double rate, double games) {
    constexpr double z = 1.959964;
    const double center = rate + z * z / (2 * games);
    const double spread = z * std::sqrt(rate * (1 - rate) / games + z * z / (4 * games * games));
    const double scale = 1 + z * z / games;
    return {rate, std::clamp((center - spread) / scale, 0.0, rate), std::clamp((center + spread) / scale, rate, 1.0)};
}

}  // namespace

MoveLimitStudy::MoveLimitStudy(std::shared_ptr<const Level> level, std::vector<std::string> replays, bool plays_on)
    : level_(std::move(level)),
      limit_(level_->spec().moves),
      plays_on_(plays_on),
      unread_(std::move(replays)),
      skill_(greedy_skill),
      skill_step_(greedy_skill / 2) {
    std::ranges::reverse(unread_);
}

bool MoveLimitStudy::work() {
    if (!unread_.empty()) {
        for (int i = 0; i < replays_per_slice && !unread_.empty(); ++i, unread_.pop_back()) read_game(unread_.back());
        return true;
    }
    for (int i = 0; i < bot_games_per_slice; ++i) {
        if (played_on_ == losses_.size()) return false;
        if (skill_step_ != 0 && !finishes_.empty()) {
            try_skill();
        } else if (const auto needed = play_from(losses_[played_on_++], limit_ + max_added_moves).needed) {
            bot_needed_.push_back(*needed);
        }
    }
    return true;
}

void MoveLimitStudy::read_game(std::string_view replay) {
    if (replay.size() < replay_header_size + sizeof(Signature)) return;
    const auto record = decode_record(record_in(replay));
    if (!record || !record->ending || record->nonces.size() != 1 || record->ending->seats.size() != 1 ||
        misfit(*level_, record->opening.mode, record->opening.terms, 1))
        return;
    Game game = start_game(record->opening, record->nonces, level_);
    const Standing& standing = game.standing(0);
    for (std::size_t i = 0; i < max_targets; ++i)
        targets_asked_[i] = std::max(targets_asked_[i], standing.targets_left[i]);

    // The extra moves that the level gives everybody would be there under any limit.
    const auto used = std::ranges::count_if(record->inputs, is_extra_moves);
    const std::int64_t own = std::min<std::int64_t>(used, level_->spec().boosters[Booster::extra_moves]);
    std::int64_t given = limit_ - own * moves_per_extra_moves;
    const auto here = [&] { return Point{game.sight(0), given - standing.moves_left, record->opening.game}; };

    std::int64_t needed = 1;
    std::optional<Finish> finish;
    for (const Input& input : record->inputs) {
        const std::int64_t spent = given - standing.moves_left;
        const bool is_a_try = input.is_play() && !is_extra_moves(input) && !is_goal_met(game);
        // Any play needs a move to be left, even one that costs none.
        if (is_a_try) needed = std::max(needed, spent + 1);
        if (is_a_try && !finish && spent >= limit_ - moves_in_a_finish && spent < limit_) finish = Finish{here()};
        if (!game.play(input)) return;
        if (is_extra_moves(input)) given += moves_per_extra_moves;
        if (const auto* bought = std::get_if<Continue>(&input.what)) given += bought->moves;
        if (is_a_try && finish && spent < limit_) finish->goal_left = goal_left(standing);
    }

    ++games_;
    const bool won = record->ending->seats[0].verdict == Verdict::won;
    const bool ran_out = !won && record->ending->reason == EndReason::out_of_moves;
    if (won) players_needed_.push_back(needed);
    if (!plays_on_) return;
    if (finish && (won || ran_out) && finishes_.size() < max_finishes_tried) finishes_.push_back(std::move(*finish));
    if (ran_out && ++ran_out_ <= max_losses_played_on) losses_.push_back(here());
}

void MoveLimitStudy::try_skill() {
    const Finish& finish = finishes_[finishes_tried_++];
    lead_ += finish.goal_left - play_from(finish.start, limit_).goal_left;
    if (finishes_tried_ < finishes_.size()) return;
    skill_ += lead_ > 0 ? -skill_step_ : lead_ < 0 ? skill_step_ : 0;
    skill_step_ = lead_ != 0 && skill_step_ / 2 >= least_skill_step ? skill_step_ / 2 : 0;
    finishes_tried_ = 0;
    lead_ = 0;
}

MoveLimitStudy::BotsGame MoveLimitStudy::play_from(const Point& point, std::int64_t limit) const {
    Sight sight = point.sight;
    if (point.spent >= limit) return {{}, goal_left(sight.standing)};
    sight.standing.moves_left = static_cast<std::uint32_t>(limit - point.spent);
    // A game that has ended is not shuffled, so it may have no legal swap.
    sight.standing.boosters[Booster::shuffle] = 1;
    const Seed seed = sha256({"what if ", view(point.game)});
    Game game(sight, seed);
    if (sight.legal.empty() && !game.play({.what = Boost(Booster::shuffle)})) return {{}, goal_left(sight.standing)};

    const Standing& standing = game.standing(0);
    std::uint64_t whim = 0;
    for (std::size_t i = 0; i < sizeof whim; ++i) whim = whim << 8 | point.game[i];
    std::int64_t needed = 1;
    for (int made = 0; made < max_bot_moves && !game.ending() && !is_goal_met(game); ++made) {
        needed = std::max(needed, limit - standing.moves_left + 1);
        if (game.legal(0).empty() || !game.play({.what = skilled_swap(game.sight(0), skill_, ++whim)})) break;
    }
    const bool won = game.ending() ? game.ending()->seats[0].verdict == Verdict::won : is_goal_met(game);
    return {won ? std::optional(needed) : std::nullopt, goal_left(standing)};
}

/// Each part of the goal counts from 0, when it is met, to about 1. Unlike wins, this tells bots apart on a level that
/// hardly anybody wins.
double MoveLimitStudy::goal_left(const Standing& standing) const {
    const std::uint32_t score = level_->spec().goal.score;
    double left = standing.score < score ? static_cast<double>(score - standing.score) / score : 0;
    for (std::size_t i = 0; i < max_targets; ++i)
        left += standing.targets_left[i] / std::max<double>(targets_asked_[i], 1);
    return left;
}

RateEstimate MoveLimitStudy::win_rate_with(std::uint32_t moves) const {
    const auto wins_among = [&](const std::vector<std::int64_t>& all) {
        return static_cast<double>(std::ranges::count_if(all, [&](std::int64_t needed) { return needed <= moves; }));
    };
    const auto all_games = static_cast<double>(games_);
    if (moves <= limit_ || played_on_ == 0) return with_interval(wins_among(players_needed_) / all_games, all_games);
    const double sampled = static_cast<double>(played_on_) / static_cast<double>(ran_out_);
    const double wins = wins_among(players_needed_) + wins_among(bot_needed_) / sampled;
    return with_interval(std::min(wins / all_games, 1.0), all_games * sampled);
}

}  // namespace match3::server::tuning
