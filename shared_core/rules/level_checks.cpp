#include "level_checks.hpp"

#include <algorithm>
#include <iterator>

#include "arrange.hpp"
#include "matches.hpp"

namespace match3 {
namespace {

using Part = LevelProblem::Part;

Fault counter_fault(const Profile& profile, Cell cell) {
    if (profile.behavior == Behavior::countdown) {
        if (cell.counter == 0 || cell.counter > max_countdown) return "a countdown starts at 1 to 99";
    } else if (cell.counter > profile.layers || (profile.layers != 0 && cell.counter == 0)) {
        return "a block has the wrong number of layers";
    }
    return std::nullopt;
}

Fault cell_fault(const LevelSpec& spec, Cell cell) {
    const Terrain& terrain = spec.terrain;
    const int floor = kind_of(cell.floor);
    const bool known_floor = floor <= std::ssize(terrain.floors) &&
                             cell.floor == floor_with(layers_of(cell.floor), is_exit(cell.floor), floor);
    const bool known_cover = kind_of(cell.cover) <= std::ssize(terrain.covers) &&
                             layers_of(cell.cover) <= max_cover_layers &&
                             cell.cover == cover_with(layers_of(cell.cover), kind_of(cell.cover));
    if ((cell.floor != Floor::hole && !known_floor) || !known_cover) return "unknown floor or cover";
    if (terrain.spread_of(floor) == Spread::with_matches && layers_of(cell.floor) != 1) {
        return "a floor that spreads with matches has one layer";
    }
    if (cell.block > spec.profiles.size()) return "a cell names no profile";
    if (cell.floor == Floor::hole && cell != Cell{.floor = Floor::hole}) return "a hole cannot hold anything";
    if (cell.block == no_block) return cell.counter == 0 ? Fault{} : "a random piece has no counter";

    const Profile& profile = spec.profiles[cell.block - 1];
    if (profile.behavior == Behavior::ingredient && is_exit(cell.floor)) {
        return profile.token + " starts on an exit; draw it higher up";
    }
    return counter_fault(profile, cell);
}

/// For a piece that enters from above.
Fault piece_fault(const LevelSpec& spec, Cell piece) {
    if (piece.block == no_block) return "only blocks enter from above, not holes or random pieces";
    if (piece.floor != Floor::plain || piece.cover != Cover::none)
        return "jelly, exits and locks are drawn on the board";
    if (auto fault = cell_fault(spec, piece)) return fault;
    const Profile& profile = spec.profiles[piece.block - 1];
    if (!profile.falls) return profile.token + " cannot enter from above, because it does not fall";
    if (profile.behavior == Behavior::countdown && piece.counter == 1) {
        return "a countdown that enters at 1 would lose the game at once; start it at 2 or more";
    }
    return std::nullopt;
}

Fault refill_fault(const LevelSpec& spec, const std::vector<Cell>& pieces) {
    if (pieces.size() > max_refill_per_column) return at_most("the pieces listed for a column", max_refill_per_column);
    for (const Cell piece : pieces) {
        if (auto fault = piece_fault(spec, piece)) return fault;
    }
    return std::nullopt;
}

Fault emitted_fault(const LevelSpec& spec, const Profile& profile) {
    if (!profile.is_generator()) return std::nullopt;
    if (auto fault = piece_fault(spec, profile.emits)) return "what " + profile.token + " emits: " + *fault;
    if (spec.profiles[profile.emits.block - 1].is_generator()) return "a generator cannot emit a generator";
    return std::nullopt;
}

/// Whether a board with none left can be asked for. Shuffles and boosters bring such blocks without a wave.
bool can_all_go(const LevelSpec& spec, const Target& target) {
    if (const auto* block = std::get_if<BlockId>(&target.what)) {
        return !spec.profiles[*block - 1].plain && !spec.profiles[*block - 1].special();
    }
    const auto* behavior = std::get_if<Behavior>(&target.what);
    return behavior != nullptr ? !is_special(*behavior) : !std::holds_alternative<Color>(target.what);
}

bool are_known_kinds(std::uint8_t kinds, std::size_t listed) {
    return kinds != 0 && kinds >> (listed + 1) == 0;
}

Fault target_fault(const LevelSpec& spec, const Target& target) {
    if (target.all ? target.count != 0 : target.count == 0 || target.count > max_target_count) {
        return "a target's count is from 1 to 9999";
    }
    const auto* color = std::get_if<Color>(&target.what);
    const auto* block = std::get_if<BlockId>(&target.what);
    const auto* behavior = std::get_if<Behavior>(&target.what);
    if ((color != nullptr && (*color == Color::none || *color > Color::white)) ||
        (block != nullptr && (*block == no_block || *block > spec.profiles.size())) ||
        (behavior != nullptr && (*behavior == Behavior::none || *behavior > Behavior::ingredient))) {
        return "a target names no color, profile or behavior";
    }
    const auto* floors = std::get_if<Target::Floors>(&target.what);
    const auto* covers = std::get_if<Target::Covers>(&target.what);
    if ((floors != nullptr && !are_known_kinds(floors->kinds, spec.terrain.floors.size())) ||
        (covers != nullptr && !are_known_kinds(covers->kinds, spec.terrain.covers.size()))) {
        return "a target names a kind of floor or cover that the level does not have";
    }
    if (target.all && !can_all_go(spec, target))
        return "plain pieces and specials keep coming, so a goal cannot ask for all of them";
    return std::nullopt;
}

Fault goal_fault(const Goal& goal) {
    if (goal.score > max_score) return at_most("the score goal", max_score);
    if (goal.targets.size() > max_targets) return at_most("the things that a goal counts", max_targets);
    if (goal.move_bonus > max_move_bonus) return at_most("the bonus for a move", max_move_bonus);
    if (!goal.stars.empty() && (goal.stars.size() != max_stars || goal.stars.back() > max_score ||
                                !std::is_sorted(goal.stars.begin(), goal.stars.end()))) {
        return "stars are three scores, from the lowest up";
    }
    return std::nullopt;
}

Fault limit_fault(const LevelSpec& spec) {
    if (spec.rules < first_rules_version || spec.rules > rules_version) {
        return "the level needs rules version " + std::to_string(spec.rules) + ", which this version does not have";
    }
    if (spec.board.size() == 0) return "the level has no board";
    if (spec.colors < min_colors || spec.colors > max_colors) return "colors must be from 3 to 8";
    if (spec.profiles.size() > max_profiles) return at_most("the kinds of block", max_profiles);
    if (spec.spawns.size() > max_spawns) return at_most("the kinds of piece that spawn", max_spawns);
    if (spec.moves > max_moves_per_game) return at_most("moves", max_moves_per_game);
    if (spec.seconds > max_level_seconds) return at_most("seconds", max_level_seconds);
    if (spec.gravity > Gravity::slide) return "unknown gravity";
    if (!std::all_of(spec.specials.begin(), spec.specials.end(), is_special)) return "unknown special";
    for (const Booster booster : all_boosters) {
        if (spec.boosters[booster] > max_boosters) return at_most("the boosters of one kind", max_boosters);
    }
    if (spec.terrain.floors.size() > max_kinds) return at_most("the kinds of floor beside jelly", max_kinds);
    if (spec.terrain.covers.size() > max_kinds) return at_most("the kinds of cover beside the lock", max_kinds);
    return std::nullopt;
}

/// Whether each piece that a refill can draw and each special that a group can leave has a profile.
bool has_every_profile(const Level& level) {
    for (int i = 1; i <= max_colors; ++i) {
        const auto color = static_cast<Color>(i);
        const bool dealt = (level.deal_colors() & color_bit_of(color)) != 0;
        if ((dealt || (level.random_colors() & color_bit_of(color)) != 0) && level.plain(color) == no_block)
            return false;
        for (const Position at : level.spec().random_color_cells) {
            if (dealt && level.recolored(level.spec().board[at].block, color) == no_block) return false;
        }
    }
    constexpr std::pair<Made, Behavior> kinds[] = {{Made::row_line, Behavior::line},
                                                   {Made::column_line, Behavior::line},
                                                   {Made::blast, Behavior::blast},
                                                   {Made::bomb, Behavior::bomb},
                                                   {Made::flyer, Behavior::flyer}};
    for (const Profile& profile : level.spec().profiles) {
        for (const auto& [kind, behavior] : kinds) {
            const bool needed = profile.color != Color::none && level.makes(behavior);
            if (needed && level.special(kind, profile.color) == no_block) return false;
        }
    }
    return true;
}

}  // namespace

std::string at_most(const char* what, std::uint64_t limit) {
    return std::string(what) + " may be at most " + std::to_string(limit);
}

Fault spawn_fault(const LevelSpec& spec, const Spawn& spawn) {
    if (spawn.weight == 0 || spawn.weight > max_spawn_weight) return "a spawn's weight is from 1 to 1000";
    if (spawn.most > max_cells) return at_most("a spawn's limit", max_cells);
    return piece_fault(spec, spawn.piece);
}

std::vector<LevelProblem> check_spec(const LevelSpec& spec) {
    if (auto fault = limit_fault(spec)) return {{*fault}};
    std::vector<LevelProblem> problems;
    const auto note = [&](const Fault& fault, Part part, std::size_t index) {
        if (fault) problems.push_back({*fault, part, static_cast<int>(index)});
    };
    for (std::size_t i = 0; i < spec.profiles.size(); ++i) {
        const Fault fault = profile_fault(spec.profiles[i]);
        note(fault ? fault : emitted_fault(spec, spec.profiles[i]), Part::profile, i);
    }
    for (int i = 0; i < spec.board.size(); ++i) {
        const Position at = spec.board.position(i);
        if (auto fault = cell_fault(spec, spec.board[i])) problems.push_back({*fault, Part::board, at.y, {at}});
    }
    if (problems.empty()) problems = check_terrain(spec);
    const bool sideways = is_sideways(spec.terrain.direction);
    const int listed = static_cast<int>(spec.refills.size());
    if (const int lanes = sideways ? spec.board.height() : spec.board.width(); listed != 0 && listed != lanes) {
        problems.push_back({"refill lists " + std::to_string(listed) + (sideways ? " rows" : " columns") +
                                ", but the board has " + std::to_string(lanes),
                            Part::refill});
    }
    for (int x = 0; x < listed; ++x) note(refill_fault(spec, spec.refills[x]), Part::refill, x);
    for (std::size_t i = 0; i < spec.spawns.size(); ++i) note(spawn_fault(spec, spec.spawns[i]), Part::spawn, i);
    if (auto fault = goal_fault(spec.goal)) problems.push_back({*fault, Part::goal});
    const std::vector<Target>& targets = spec.goal.targets;
    for (std::size_t i = 0; i < targets.size(); ++i) note(target_fault(spec, targets[i]), Part::goal, i);
    if (spec.finale && (spec.moves == 0 || targets.empty() || spec.specials.empty())) {
        problems.push_back(
            {.message = "a finale needs moves, specials, and a goal other than a score", .key = "finale"});
    }
    if (const auto novelty = beyond_first_rules(spec);
        novelty && problems.empty() && spec.rules < second_rules_version) {
        problems.push_back({.message = std::string(*novelty) + " needs rules version 2", .key = "rules_version"});
    }
    return problems;
}

std::optional<LevelProblem> check_playable(const Level& level) {
    if (!has_every_profile(level)) return LevelProblem{"a piece that can enter or be made has no profile"};
    if (__builtin_popcount(level.random_colors()) < min_colors) {
        return LevelProblem{"at least 3 colors of plain piece must spawn with no limit", Part::spawn};
    }

    if (auto problem = check_chutes(level)) return problem;

    Board board(level, level.spec().board);
    for (const Position at : level.spec().random_color_cells) board.put(level, at, {});
    const CellSet matched = matched_cells<NarrowLanes>(level, board);
    if (!matched.empty()) {
        LevelProblem problem{"these cells already match:", Part::board, matched.first_in_reading_order().y};
        for (int i = 0; i < level.spec().board.size(); ++i) {
            const Position at = level.spec().board.position(i);
            if (!matched.has(at)) continue;
            problem.message += " " + std::to_string(at.x) + "," + std::to_string(at.y);
            problem.cells.push_back(at);
        }
        return problem;
    }
    if (!deal(level, board, Seed{})) {
        return LevelProblem{"the board cannot be dealt with a legal swap and no match", Part::board};
    }
    return std::nullopt;
}

}  // namespace match3
