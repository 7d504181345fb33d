#include "server/stats/details.hpp"

#include "match3/level_file/goal_reach.hpp"
#include "match3/replay/replay.hpp"
#include "server/domain/leaderboard.hpp"
#include "server/domain/results.hpp"
#include "server/stats/varints.hpp"

namespace match3::server::stats {
namespace {

// Some tens of megabytes.
constexpr std::size_t max_cached_levels = 2'000;

std::uint64_t divide_up(std::uint64_t number, std::uint64_t by) {
    return (number + by - 1) / by;
}

CellSet obstacles_on(const Board& board) {
    const CellSet colorless =
        board.with_trait(trait::clearable) - board.with_trait(trait::special) - board.with_color(0xff);
    return board.locks() | board.wearing() | board.with_trait(trait::layered) | colorless;
}

void note_help(const Input& input, bool out_of_moves, Details& details) {
    const bool had_help = details.helped();
    if (const auto* boost = std::get_if<Boost>(&input.what)) ++details.boosters[boost->booster()];
    if (std::holds_alternative<Continue>(input.what)) ++details.continues;
    if (!had_help && details.helped()) details.rescued = out_of_moves;
}

void note_end(const Game& game, Seat seat, const Standing& dealt, Details& details) {
    const Level& level = game.level();
    const Standing& standing = game.standing(seat);
    details.moves = standing.moves;
    if (level.spec().moves != 0) details.moves_left = standing.moves_left;
    details.parts = goal_parts(level, dealt, standing);
    details.goal_left = percent_left(details.parts);
    const std::vector<Target>& targets = level.spec().goal.targets;
    for (std::size_t i = 0; i < targets.size(); ++i) {
        if (standing.targets_left[i] != 0) details.goal_cells |= game.board(seat).counting_for(level, targets[i]);
    }
    details.obstacle_cells = obstacles_on(game.board(seat));
}

}  // namespace

std::vector<GoalPart> goal_parts(const Level& level, const Standing& dealt, const Standing& now) {
    const Goal& goal = level.spec().goal;
    std::vector<GoalPart> parts;
    parts.reserve(goal.targets.size() + 1);
    if (goal.score != 0) parts.push_back({"score", goal.score, goal.score - std::min(goal.score, now.score)});
    for (std::size_t i = 0; i < goal.targets.size(); ++i) {
        parts.push_back({label(level, goal.targets[i]), dealt.targets_left[i], now.targets_left[i]});
    }
    return parts;
}

std::uint32_t percent_left(const std::vector<GoalPart>& parts) {
    std::uint64_t sum = 0;
    for (const GoalPart& part : parts) {
        // What spreads can leave more to do than there was at the start.
        if (part.left != 0) sum += divide_up(std::uint64_t{100} * part.left, std::max(part.asked, part.left));
    }
    return parts.empty() ? 0 : static_cast<std::uint32_t>(divide_up(sum, parts.size()));
}

GameOutcome outcome_for(bool won, std::optional<EndReason> reason) {
    if (won) return GameOutcome::won;
    const bool left = !reason || reason == EndReason::resigned || reason == EndReason::abandoned;
    return left ? GameOutcome::left : GameOutcome::lost;
}

// What most games lack comes last, since zeros at the end are left off.
std::string Details::encode() const {
    std::vector<std::int64_t> numbers{moves, moves_left ? std::int64_t{*moves_left} + 1 : 0, goal_left,
                                      std::ssize(parts)};
    for (const GoalPart& part : parts) numbers.push_back(part.left);
    for (int x = 0; x < max_board_side; ++x)
        numbers.insert(numbers.end(), {goal_cells.rows(x), obstacle_cells.rows(x)});
    numbers.insert(numbers.end(), {rescued ? 1 : 0, continues});
    for (const Booster booster : all_boosters) numbers.push_back(boosters[booster]);
    while (numbers.size() > 1 && numbers.back() == 0) numbers.pop_back();
    return to_varints(numbers);
}

Details Details::decode(std::string_view bytes) {
    auto next = [numbers = from_varints(bytes), place = std::size_t{0}]() mutable {
        return place < numbers.size() ? static_cast<std::uint32_t>(numbers[place++]) : 0;
    };
    constexpr std::uint32_t all_rows = (1U << max_board_side) - 1;
    Details details;
    details.moves = next();
    if (const std::uint32_t stored = next(); stored != 0) details.moves_left = stored - 1;
    details.goal_left = next();
    details.parts.resize(std::min<std::uint32_t>(next(), max_targets + 1));
    for (GoalPart& part : details.parts) part.left = next();
    for (int x = 0; x < max_board_side; ++x) {
        details.goal_cells.add_rows(x, next() & all_rows);
        details.obstacle_cells.add_rows(x, next() & all_rows);
    }
    details.rescued = next() != 0;
    details.continues = next();
    for (const Booster booster : all_boosters) details.boosters[booster] = next();
    return details;
}

Result<std::vector<Details>, std::string> details_of(const Record& record, const std::shared_ptr<const Level>& level,
                                                     const InputWatcher& watch) {
    if (!level) return std::string("its level cannot be read");
    // After this, no input can be refused.
    if (const auto checked = rebuild(record, level); !checked) return checked.error();
    if (!record.ending) return std::string("it has not ended");
    const Game dealt = start_game(record.opening, record.nonces, level);
    Game game = dealt;
    std::vector<Details> seats(record.opening.players.size());
    for (const Input& input : record.inputs) {
        note_help(input, game.offer().has_value(), seats[input.seat]);
        const auto outcome = game.play(input);
        if (watch)
            watch(input, *outcome, game, goal_parts(*level, dealt.standing(input.seat), game.standing(input.seat)));
    }
    for (Seat seat = 0; seat < game.seats(); ++seat) note_end(game, seat, dealt.standing(seat), seats[seat]);
    return seats;
}

Result<Record, std::string> record_of_replay(std::string_view file) {
    if (file.size() < replay_header_size + sizeof(Signature)) return std::string("its replay is cut short");
    return decode_record(record_in(file));
}

LevelCache::Entry LevelCache::get(const Hash& hash, const std::function<std::string()>& bytes) {
    if (const auto known = entries_.find(hash); known != entries_.end()) return known->second;
    const auto level = decode_level(bytes());
    if (entries_.size() >= max_cached_levels) entries_.clear();
    return entries_[hash] = level ? Entry{*level, play_version((*level)->spec())} : Entry{nullptr, "unknown"};
}

}  // namespace match3::server::stats
