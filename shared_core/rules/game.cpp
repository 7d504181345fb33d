#include "match3/rules/game.hpp"

#include <algorithm>
#include <utility>

#include "arrange.hpp"
#include "resolver.hpp"

namespace match3 {
namespace {

void begin(Diff* diff, std::optional<Swap> swap) {
    if (diff == nullptr) return;
    diff->swap = swap;
    diff->waves.clear();
    diff->shuffle.reset();
}

GameTime settle_time(const Outcome& outcome) {
    return settle_per_swap + outcome.waves * settle_per_wave + (outcome.shuffled ? settle_per_shuffle : GameTime{});
}

}  // namespace

std::string_view name(Refusal refusal) {
    switch (refusal) {
        case Refusal::game_over: return "game_over";
        case Refusal::out_of_bounds: return "out_of_bounds";
        case Refusal::not_adjacent: return "not_adjacent";
        case Refusal::not_swappable: return "not_swappable";
        case Refusal::no_match: return "no_match";
        case Refusal::too_early: return "too_early";
        case Refusal::no_such_seat: return "no_such_seat";
    }
    return "unknown";
}

std::string_view name(EndReason reason) {
    switch (reason) {
        case EndReason::goal_reached: return "goal_reached";
        case EndReason::out_of_moves: return "out_of_moves";
        case EndReason::out_of_time: return "out_of_time";
        case EndReason::stuck: return "stuck";
        case EndReason::resigned: return "resigned";
        case EndReason::abandoned: return "abandoned";
        case EndReason::counted_down: return "counted_down";
    }
    return "unknown";
}

int seats_in(Mode mode) {
    switch (mode) {
        case Mode::campaign:
        case Mode::solo: return 1;
    }
    return 0;
}

Game::Game(std::shared_ptr<const Level> level, Mode mode, const Seed& seed, Clock clock)
    : level_(std::move(level)), mode_(mode), standings_(seats_in(mode)) {
    MATCH3_CHECK(!standings_.empty());
    tables_.assign(standings_.size(), Table(*level_, seed));
    if (level_->spec().seconds != 0 && clock == Clock::running)
        deadline_ = std::chrono::seconds(level_->spec().seconds);
}

Result<Outcome, Refusal> Game::play(const Input& input, Diff* diff) {
    if (ending_) return Refusal::game_over;
    if (input.seat < 0 || input.seat >= seats()) return Refusal::no_such_seat;
    if (input.time < time_) return Refusal::too_early;
    const Swap* cells = std::get_if<Swap>(&input.what);
    auto result = cells != nullptr ? swap(input.seat, *cells, input.time, diff)
                                   : act(*std::get_if<Action>(&input.what), input.time, diff);
    if (result) time_ = input.time;
    return result;
}

Result<Outcome, Refusal> Game::swap(Seat seat, Swap swap, GameTime time, Diff* diff) {
    Table& table = tables_[seat];
    Standing& standing = standings_[seat];
    if (deadline_ && time >= *deadline_) return Refusal::game_over;
    if (const auto refusal = refuse(table, swap)) return *refusal;
    if (time < standing.settled) return Refusal::too_early;

    begin(diff, swap);
    const Cascade cascade = resolve(*level_, table, swap, diff);
    const auto points = static_cast<std::uint32_t>(std::min<std::uint64_t>(cascade.points, max_score - standing.score));
    Outcome outcome{cascade.waves, points};
    standing.score += points;
    ++standing.moves;
    ++table.number;

    std::optional<EndReason> reason = limit_reached(standing);
    table.legal = cascade.settled ? legal_swaps(*level_, table.board) : SwapSet{};
    if (!cascade.settled || (!reason && table.legal.empty())) {
        Wave wave;
        outcome.shuffled = shuffle(*level_, table, diff != nullptr ? &wave : nullptr);
        if (outcome.shuffled) table.legal = legal_swaps(*level_, table.board);
        if (outcome.shuffled && diff != nullptr) diff->shuffle = std::move(wave);
        if (!outcome.shuffled && !reason) reason = EndReason::stuck;
    }
    if (deadline_) standing.settled = time + settle_time(outcome);
    if (reason) end(*reason);
    return outcome;
}

Result<Outcome, Refusal> Game::act(Action action, GameTime time, Diff* diff) {
    const bool time_is_up = deadline_ && time >= *deadline_;
    if (time_is_up != (action == Action::time_passed)) return time_is_up ? Refusal::game_over : Refusal::too_early;
    begin(diff, std::nullopt);
    switch (action) {
        case Action::resign: end(EndReason::resigned); break;
        case Action::abandon: end(EndReason::abandoned); break;
        case Action::time_passed: end(EndReason::out_of_time); break;
        case Action::left:
        case Action::returned:
        case Action::outage: return Outcome{};
    }
    for (Table& table : tables_) ++table.number;
    return Outcome{};
}

std::optional<EndReason> Game::limit_reached(const Standing& standing) const {
    const LevelSpec& spec = level_->spec();
    const bool endless = spec.moves == 0 && spec.seconds == 0;
    if (endless && spec.goal_score != 0 && standing.score >= spec.goal_score) return EndReason::goal_reached;
    if (standing.moves == (spec.moves != 0 ? spec.moves : max_moves_per_game)) return EndReason::out_of_moves;
    return std::nullopt;
}

void Game::end(EndReason reason) {
    const bool gave_up = reason == EndReason::resigned || reason == EndReason::abandoned;
    Ending ending{reason, {}};
    for (const Standing& standing : standings_) {
        const bool won = !gave_up && standing.score >= level_->spec().goal_score;
        ending.seats.push_back({won ? Verdict::won : Verdict::lost, standing.score, standing.moves});
    }
    ending_ = std::move(ending);
}

}  // namespace match3
