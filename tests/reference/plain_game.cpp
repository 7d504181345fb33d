#include "tests/reference/plain_game.hpp"

#include <algorithm>
#include <utility>

#include "tests/reference/arrangements.hpp"
#include "tests/reference/hits.hpp"
#include "tests/reference/specials.hpp"

namespace match3::reference {
namespace {

Field first_board(const LevelSpec& level, const Seed& seed, Seen& seen) {
    if (const auto own = dealt(level, seed)) return *own;
    ++seen["deal falls back"];
    const auto fallback = dealt(level, Seed{});
    MATCH3_CHECK(fallback.has_value());
    return *fallback;
}

}  // namespace

bool PlainGame::accepts(const LevelSpec& level) {
    return Field{&level, level.board}.matches().empty() && dealt(level, Seed{});
}

PlainGame::PlainGame(const LevelSpec& level, const Seed& seed, Seen& seen)
    : level_(level),
      seen_(seen),
      field_(first_board(level, seed, seen)),
      still_listed_(level.refills),
      shuffles_(seed, 2, 0),
      flyers_(seed, 3, 0) {
    for (int x = 0; x < level.board.width(); ++x) refills_.emplace_back(seed, 0, x);
    still_listed_.resize(refills_.size());
}

Result<PlainMove, Refusal> PlainGame::play(const Input& input) {
    if (const auto refused = refusal(input)) {
        ++seen_[name(*refused)];
        return *refused;
    }
    time_ = input.time;
    if (const Swap* swap = std::get_if<Swap>(&input.what)) return move(*swap, input.time);
    const Action action = std::get<Action>(input.what);
    if (action == Action::resign) end(EndReason::resigned);
    if (action == Action::abandon) end(EndReason::abandoned);
    if (action == Action::time_passed) end(EndReason::out_of_time);
    return PlainMove{};
}

std::optional<Refusal> PlainGame::refusal(const Input& input) const {
    if (ending_) return Refusal::game_over;
    if (input.seat != 0) return Refusal::no_such_seat;
    if (input.time < time_) return Refusal::too_early;

    const bool run_out = level_.seconds > 0 && input.time >= std::chrono::seconds(level_.seconds);
    const Swap* swap = std::get_if<Swap>(&input.what);
    if (swap == nullptr && std::get<Action>(input.what) == Action::time_passed) {
        return run_out ? std::nullopt : std::optional(Refusal::too_early);
    }
    if (run_out) return Refusal::game_over;
    if (swap == nullptr) return std::nullopt;
    if (const auto refused = field_.refusal(*swap)) return refused;
    return input.time < standing_.settled ? std::optional(Refusal::too_early) : std::nullopt;
}

PlainMove PlainGame::move(Swap swap, GameTime time) {
    PlainMove done;
    ++standing_.moves;
    std::swap(field_.grid[swap.from], field_.grid[swap.to]);
    do {
        done.waves.push_back(wave(static_cast<std::uint32_t>(done.waves.size() + 1), swap));
        const std::uint32_t gained = std::min(done.waves.back().points, 2'000'000'000 - standing_.score);
        if (gained < done.waves.back().points) ++seen_["score stops"];
        done.gained += gained;
        standing_.score += gained;
    } while (done.waves.size() < 64 && !field_.matches().empty());

    const bool endless = level_.moves == 0 && level_.seconds == 0;
    if (endless && level_.goal.score > 0 && standing_.score >= level_.goal.score) {
        end(EndReason::goal_reached);
    } else if (standing_.moves == level_.moves || standing_.moves == 10'000) {
        end(EndReason::out_of_moves);
    }

    const bool match_stands = !field_.matches().empty();
    if (match_stands) ++seen_[ending_ ? "wave limit in the last move" : "wave limit"];
    if (match_stands || (!ending_ && field_.legal_swaps().empty())) {
        if (const auto playable = shuffled(field_, shuffles_, seen_)) {
            field_ = *playable;
            done.shuffled = true;
        } else if (!ending_) {
            end(EndReason::stuck);
        }
    }

    if (level_.seconds > 0) standing_.settled = time + GameTime(200 + 400 * done.waves.size() + 600 * done.shuffled);
    return done;
}

PlainWave PlainGame::wave(std::uint32_t number, Swap swap) {
    const bool combination = number == 1 && field_.is_combination(swap);
    Hits hits(field_, flyers_, seen_);
    const Cells hit = combination ? hits.from_combination(swap) : hits.from_matches();

    std::vector<std::pair<Placement, Group>> specials;
    for (const Group& group : combination ? std::vector<Group>{} : field_.groups()) {
        const Cells swapped = number == 1 ? Cells{swap.from, swap.to} : Cells{};
        if (const auto special = special_for(field_, group, swapped, seen_)) specials.emplace_back(*special, group);
    }

    PlainWave done;
    for (const Position at : hit) {
        if (field_.grid[at].counter > 1) {
            ++seen_["layer lost"];
            --field_.grid[at].counter;
        } else {
            done.points += number * field_.profile(at)->points;
            done.cleared.push_back(at);
            field_.grid[at] = {};
        }
    }
    for (const auto& [special, group] : specials) {
        Cells room;
        for (const Match& match : group) room.insert(room.end(), match.cells.begin(), match.cells.end());
        std::erase_if(room, [&](Position at) { return !holds(done.cleared, at); });
        std::ranges::sort(room, reads_before);
        if (!holds(room, special.at)) ++seen_["no room for a special"];
        if (!room.empty()) field_.grid[holds(room, special.at) ? special.at : room[0]] = special.cell;
    }
    for (int x = 0; x < field_.grid.width(); ++x) fall(x);
    done.after = field_.grid;
    return done;
}

void PlainGame::fall(int x) {
    Cells places;
    std::vector<Cell> blocks;
    for (int y = field_.grid.height() - 1; y >= 0; --y) {
        const Profile* block = field_.profile({x, y});
        if (field_.grid[{x, y}].floor == Floor::hole || (block != nullptr && !block->falls)) continue;
        places.push_back({x, y});
        if (block != nullptr) blocks.push_back(field_.grid[{x, y}]);
    }
    std::vector<Cell>& listed = still_listed_[x];
    while (blocks.size() < places.size()) {
        if (listed.empty()) {
            blocks.push_back(field_.plain_piece(static_cast<Color>(1 + refills_[x].below(level_.colors))));
        } else {
            ++seen_["listed piece enters"];
            blocks.push_back(listed.front());
            listed.erase(listed.begin());
        }
    }
    for (std::size_t i = 0; i < places.size(); ++i) field_.grid[places[i]] = blocks[i];
}

void PlainGame::end(EndReason reason) {
    ++seen_[name(reason)];
    const bool gave_up = reason == EndReason::resigned || reason == EndReason::abandoned;
    const bool won = !gave_up && standing_.score >= level_.goal.score;
    ending_ = Ending{reason, {{won ? Verdict::won : Verdict::lost, standing_.score, standing_.moves, won ? 3U : 0U}}};
}

}  // namespace match3::reference
