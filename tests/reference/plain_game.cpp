#include "tests/reference/plain_game.hpp"

#include <algorithm>

namespace match3::reference {

using namespace std::chrono_literals;

PlainGame::PlainGame(const LevelSpec& level, const Seed& seed, const Terms& terms, Seen& seen)
    : level_(level),
      seen_(seen),
      table_(level, seed, seen),
      is_version_2_(
          level.rules == 2 || terms.takes_grants ||
          (!terms.boosters.empty() && terms.boosters[0][Booster::row] + terms.boosters[0][Booster::column] > 0)),
      wait_(terms.continue_seconds),
      time_left_(std::chrono::seconds(level.seconds)),
      standing_{.moves_left = level.moves > 0 ? level.moves : 10'000, .targets_left = table_.targets_left()} {
    for (const Booster booster : all_boosters) {
        standing_.boosters[booster] =
            level.boosters[booster] + (terms.boosters.empty() ? 0 : terms.boosters[0][booster]);
    }
}

std::optional<std::uint32_t> PlainGame::offer() const {
    return end_of_wait_ ? std::optional(offers_answered_ + 1) : std::nullopt;
}

std::optional<GameTime> PlainGame::deadline() const {
    if (end_of_wait_) return end_of_wait_;
    return level_.seconds > 0 && !ending_ ? std::optional(time_ + time_left_) : std::nullopt;
}

Result<PlainMove, Refusal> PlainGame::play(const Input& input) {
    if (const auto refused = refusal(input)) {
        ++seen_[*refused == Refusal::out_of_moves ? "play during an offer" : name(*refused)];
        return *refused;
    }
    if (!end_of_wait_) time_left_ = std::max(time_left_ - (input.time - time_), 0ms);
    time_ = input.time;
    if (const auto* action = std::get_if<Action>(&input.what)) {
        act(*action);
        return PlainMove{};
    }

    ++number_;
    if (const auto* granted = std::get_if<Continue>(&input.what)) {
        ++seen_[++offers_answered_ > 1 ? "continue again" : "continue"];
        if (level_.seconds > 0) ++seen_["continue under a time limit"];
        end_of_wait_.reset();
        add_moves(granted->moves);
        return PlainMove{};
    }
    if (const auto* grant = std::get_if<Grant>(&input.what)) {
        ++seen_[end_of_wait_ ? "grant during an offer" : level_.rules == 1 ? "grant on a level of version 1" : "grant"];
        granted_ += grant->count;
        standing_.boosters[grant->booster] += grant->count;
        return PlainMove{};
    }
    if (end_of_wait_) {
        ++seen_["extra moves end an offer"];
        ++offers_answered_;
    }
    end_of_wait_.reset();
    if (const auto* boost = std::get_if<Boost>(&input.what)) return end_play(use(*boost), true);
    ++standing_.moves;
    --standing_.moves_left;
    return end_play({table_.swap(std::get<Swap>(input.what))}, false);
}

std::optional<Refusal> PlainGame::refusal(const Input& input) const {
    if (ending_) return Refusal::game_over;
    if (input.seat != 0) return Refusal::no_such_seat;
    if (input.time < time_) return Refusal::too_early;

    const bool is_due = input.time >= deadline().value_or(GameTime::max());
    if (input.what == Input::What(Action::time_passed)) {
        return is_due ? std::nullopt : std::optional(Refusal::too_early);
    }
    if (is_due) return Refusal::game_over;
    if (std::holds_alternative<Action>(input.what)) return std::nullopt;
    if (const auto* granted = std::get_if<Continue>(&input.what)) {
        const bool fits = end_of_wait_ && wait_ > 0s && granted->moves >= 1 && granted->moves <= 100;
        return fits ? std::nullopt : std::optional(Refusal::no_offer);
    }
    if (const auto* grant = std::get_if<Grant>(&input.what)) return refusal(*grant);

    const bool takes_extra_moves = is_version_2_ && input.what == Input::What(Boost(Booster::extra_moves));
    if (end_of_wait_ && !takes_extra_moves) return Refusal::out_of_moves;
    const auto* swap = std::get_if<Swap>(&input.what);
    if (const auto refused = swap != nullptr ? field().refusal(*swap) : refusal(std::get<Boost>(input.what))) {
        return refused;
    }
    return input.time < standing_.settled ? std::optional(Refusal::too_early) : std::nullopt;
}

std::optional<Refusal> PlainGame::refusal(Grant grant) const {
    if (!is_version_2_ || grant.count < 1 || grant.count > 99) return Refusal::no_effect;
    if (granted_ + grant.count <= 999) return std::nullopt;
    ++seen_["grants stop"];
    return Refusal::no_effect;
}

Cells PlainGame::cells_struck(Boost boost) const {
    const Position aim = boost.cells().from;
    return field().where([&](Position at) {
        return (at.x == aim.x || boost.booster() == Booster::row) &&
               (at.y == aim.y || boost.booster() == Booster::column);
    });
}

std::optional<Refusal> PlainGame::refusal(Boost boost) const {
    if (standing_.boosters[boost.booster()] == 0) return Refusal::no_booster;
    const auto needs = [&](bool effect, std::string_view otherwise) {
        if (!effect) ++seen_[otherwise];
        return effect ? std::nullopt : std::optional(Refusal::no_effect);
    };
    const Swap cells = boost.cells();
    switch (boost.booster()) {
        case Booster::hammer:
        case Booster::row:
        case Booster::column:
            if (!field().grid.contains(cells.from)) return Refusal::out_of_bounds;
            return needs(std::ranges::any_of(cells_struck(boost), [&](Position at) { return field().can_be_hit(at); }),
                         boost.booster() == Booster::hammer ? "idle hammer" : "idle row or column");
        case Booster::free_swap: {
            if (field().grid.contains(cells.from) && cells.from == cells.to) return Refusal::not_adjacent;
            if (const auto refused = field().refusal(cells); refused != Refusal::no_match) return refused;
            const Cell a = field().grid[cells.from];
            const Cell b = field().grid[cells.to];
            return needs(a.block != b.block || a.counter != b.counter, "idle free swap");
        }
        case Booster::shuffle: return needs(table_.shuffle_would_change(), "idle shuffle");
        case Booster::extra_moves: return needs(standing_.moves + standing_.moves_left < 10'000, "idle extra moves");
        case Booster::starting_specials: break;
    }
    const Cells plain = field().where([&](Position at) { return field().is_free_plain(at); });
    return needs(standing_.moves == 0 && !level_.specials.empty() && !plain.empty(), "idle starting specials");
}

PlainMove PlainGame::use(Boost boost) {
    ++seen_[name(boost.booster())];
    --standing_.boosters[boost.booster()];
    switch (boost.booster()) {
        case Booster::hammer:
        case Booster::row:
        case Booster::column: return {table_.strike(cells_struck(boost))};
        case Booster::free_swap: return {table_.swap(boost.cells())};
        case Booster::shuffle: return {.shuffled = table_.shuffle()};
        case Booster::extra_moves: add_moves(5); break;
        case Booster::starting_specials: table_.give_starting_specials(); break;
    }
    return {};
}

void PlainGame::act(Action action) {
    if (action != Action::resign && action != Action::abandon && action != Action::time_passed) return;
    ++number_;
    if (end_of_wait_) {
        ++seen_[action == Action::time_passed ? "offer expires" : "offer declined"];
        end(EndReason::out_of_moves);
    } else if (action == Action::time_passed) {
        end(EndReason::out_of_time);
    } else {
        end(action == Action::resign ? EndReason::resigned : EndReason::abandoned);
    }
}

PlainMove PlainGame::end_play(PlainMove done, bool was_booster) {
    gain(done);
    std::optional<EndReason> reason = check_goal(done);

    if (!was_booster && !(reason && goal_is_met())) {
        if (table_.count_down()) {
            if (reason) ++seen_["counted down in the last move"];
            reason = EndReason::counted_down;
        }
        const auto cleared_growth = [](const PlainWave& wave) {
            return std::ranges::count(wave.cleared.blocks, Behavior::growth, &Profile::behavior) > 0;
        };
        if (std::ranges::none_of(done.waves, cleared_growth)) {
            table_.spread_growth();
        } else {
            ++seen_["growth held back"];
        }
        table_.spread_floors(done.waves);
        table_.set_all_targets();
        standing_.targets_left = table_.targets_left();
    }

    const bool waits = wait_ > 0s || (is_version_2_ && standing_.boosters[Booster::extra_moves] > 0);
    bool offers = reason == EndReason::out_of_moves && !goal_is_met() && standing_.moves < 10'000 && waits;

    const bool match_stands = !field().matches().empty();
    if (match_stands) ++seen_[reason ? "wave limit in the last move" : "wave limit"];
    if (match_stands || ((!reason || offers) && field().legal_swaps().empty())) {
        if (table_.shuffle()) {
            if (offers) ++seen_["shuffle before an offer"];
            done.shuffled = true;
        } else {
            if (offers) ++seen_["too stuck to offer"];
            offers = false;
            reason = reason.value_or(EndReason::stuck);
        }
    }

    if (offers) {
        if (wait_ == 0s) ++seen_["offer for extra moves alone"];
        end_of_wait_ = time_ + (wait_ > 0s ? wait_ : 120s);
    } else if (reason) {
        end(*reason);
    }
    if (level_.seconds > 0) standing_.settled = time_ + GameTime(200 + 400 * done.waves.size() + 600 * done.shuffled);
    return done;
}

void PlainGame::gain(PlainMove& done) {
    standing_.targets_left = table_.targets_left();
    for (const PlainWave& wave : done.waves) {
        done.gained += add_points(wave.points);
        for (const Profile* block : wave.cleared.blocks) {
            if (level_.moves > 0 && block->extra_moves > 0) {
                ++seen_["block gives moves"];
                add_moves(block->extra_moves);
            }
            if (level_.seconds > 0 && block->extra_seconds > 0) {
                time_left_ += std::chrono::seconds(block->extra_seconds);
                ++seen_[time_left_ > 3'600s ? "seconds stop" : "block gives seconds"];
                time_left_ = std::min<GameTime>(time_left_, 3'600s);
            }
        }
    }
}

std::optional<EndReason> PlainGame::check_goal(PlainMove& done) {
    const Goal& goal = level_.goal;
    const bool ends_at_goal = !goal.targets.empty() || (goal.score > 0 && level_.moves == 0 && level_.seconds == 0);
    if (!ends_at_goal || !goal_is_met()) {
        return standing_.moves_left == 0 ? std::optional(EndReason::out_of_moves) : std::nullopt;
    }
    if (level_.moves > 0) done.bonus = add_points(std::uint64_t{standing_.moves_left} * goal.move_bonus);
    if (done.bonus > 0) ++seen_["move bonus"];
    done.gained += done.bonus;
    if (level_.finale && !done.waves.empty() && field().matches().empty())
        done.finale = table_.finale(standing_.moves_left);
    for (const PlainWave& wave : done.finale) done.gained += add_points(wave.points);
    return EndReason::goal_reached;
}

bool PlainGame::goal_is_met() const {
    return standing_.score >= level_.goal.score && standing_.targets_left == TargetCounts{};
}

std::uint32_t PlainGame::add_points(std::uint64_t points) {
    const auto added = static_cast<std::uint32_t>(std::min<std::uint64_t>(points, 2'000'000'000 - standing_.score));
    if (added < points) ++seen_["score stops"];
    standing_.score += added;
    return added;
}

void PlainGame::add_moves(std::uint32_t moves) {
    const std::uint32_t room = 10'000 - standing_.moves - standing_.moves_left;
    if (moves > room) ++seen_["moves stop"];
    standing_.moves_left += std::min(moves, room);
}

void PlainGame::end(EndReason reason) {
    using enum EndReason;
    ++seen_[name(reason)];
    end_of_wait_.reset();
    SeatResult result{Verdict::lost, standing_.score, standing_.moves};
    if (reason != resigned && reason != abandoned && reason != counted_down && goal_is_met()) {
        const auto missed = std::ranges::count_if(level_.goal.stars, [&](auto mark) { return result.score < mark; });
        result.verdict = Verdict::won;
        result.stars = static_cast<std::uint32_t>(std::max<std::ptrdiff_t>(3 - missed, 1));
        ++seen_[std::array{"one star", "two stars", "three stars"}[result.stars - 1]];
    }
    ending_ = Ending{reason, {result}};
}

}  // namespace match3::reference
