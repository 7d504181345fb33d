#include "level_checks.hpp"

#include <algorithm>
#include <cstdlib>

#include "arrange.hpp"
#include "matches.hpp"

namespace match3 {
namespace {

using Part = LevelProblem::Part;
using Fault = std::optional<std::string>;

std::string at_most(const char* what, std::uint64_t limit) {
    return std::string(what) + " may be at most " + std::to_string(limit);
}

bool fits(const Area& area) {
    const auto near = [](int offset) { return offset > -max_board_side && offset < max_board_side; };
    return near(area.left) && near(area.right) && near(area.top) && near(area.bottom) && area.left <= area.right &&
           area.top <= area.bottom;
}

Fault profile_fault(const Profile& profile) {
    const auto visible = [](char c) { return c > ' ' && c <= '~'; };
    if (profile.token.empty() || profile.token.size() > max_token_length ||
        !std::all_of(profile.token.begin(), profile.token.end(), visible)) {
        return "a block's name is 1 to " + std::to_string(max_token_length) + " ASCII characters with no space";
    }
    if (profile.color > Color::white || profile.behavior > Behavior::flyer) return "unknown color or behavior";
    if (profile.points > max_block_points) return at_most("points", max_block_points);
    if (profile.layers > max_layers) return at_most("layers", max_layers);
    if (profile.areas.size() > max_areas_per_profile) return at_most("the number of areas", max_areas_per_profile);
    if (!std::all_of(profile.areas.begin(), profile.areas.end(), fits)) {
        return "an area is [left, top, right, bottom], each from -11 to 11, with left <= right and top <= bottom";
    }
    if (profile.indestructible && (profile.color != Color::none || profile.layers != 0 || profile.special())) {
        return "an indestructible block cannot match, have layers or fire";
    }
    if (profile.plain && (profile.color == Color::none || !profile.swaps || !profile.falls || profile.layers != 0 ||
                          profile.special())) {
        return "a plain piece swaps, matches and falls, and does nothing else";
    }
    return std::nullopt;
}

Fault cell_fault(const LevelSpec& spec, Cell cell) {
    if (cell.floor > Floor::hole || cell.cover != Cover::none) return "unknown floor or cover";
    if (cell.block > spec.profiles.size()) return "a cell names no profile";
    if (cell.floor == Floor::hole && cell.block != no_block) return "a hole cannot hold a block";
    const std::uint32_t layers = cell.block == no_block ? 0 : spec.profiles[cell.block - 1].layers;
    if (cell.counter > layers || (layers != 0 && cell.counter == 0)) return "a block has the wrong number of layers";
    return std::nullopt;
}

Fault refill_fault(const LevelSpec& spec, const std::vector<Cell>& pieces) {
    if (pieces.size() > max_refill_per_column) return at_most("the pieces listed for a column", max_refill_per_column);
    for (const Cell piece : pieces) {
        if (auto fault = cell_fault(spec, piece)) return fault;
        if (piece.block == no_block) return "a refill lists blocks, not holes or random pieces";
        const Profile& profile = spec.profiles[piece.block - 1];
        if (!profile.falls) return profile.token + " cannot enter from above, because it does not fall";
    }
    return std::nullopt;
}

Fault limit_fault(const LevelSpec& spec) {
    if (spec.board.size() == 0) return "the level has no board";
    if (spec.colors < min_colors || spec.colors > max_colors) return "colors must be from 3 to 8";
    if (spec.profiles.size() > max_profiles) return at_most("the kinds of block", max_profiles);
    if (spec.moves > max_moves_per_game) return at_most("moves", max_moves_per_game);
    if (spec.seconds > max_level_seconds) return at_most("seconds", max_level_seconds);
    if (spec.goal_score > max_score) return at_most("the score goal", max_score);
    for (const Behavior behavior : spec.specials) {
        if (behavior == Behavior::none || behavior > Behavior::flyer) return "unknown special";
    }
    return std::nullopt;
}

/// Whether each piece that a refill can draw and each special that a group can leave has a profile.
bool has_every_profile(const Level& level) {
    for (int i = 1; i <= level.spec().colors; ++i) {
        if (level.plain(static_cast<Color>(i)) == no_block) return false;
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

std::optional<LevelProblem> check_spec(const LevelSpec& spec) {
    if (auto fault = limit_fault(spec)) return LevelProblem{*fault};
    for (int i = 0; i < static_cast<int>(spec.profiles.size()); ++i) {
        if (auto fault = profile_fault(spec.profiles[i])) return LevelProblem{*fault, Part::profile, i};
    }
    for (int i = 0; i < spec.board.size(); ++i) {
        if (auto fault = cell_fault(spec, spec.board[i])) {
            return LevelProblem{*fault, Part::board, spec.board.position(i).y};
        }
    }
    const int columns = static_cast<int>(spec.refills.size());
    if (columns != 0 && columns != spec.board.width()) {
        return LevelProblem{"refill lists " + std::to_string(columns) + " columns, but the board has " +
                                std::to_string(spec.board.width()),
                            Part::refill};
    }
    for (int x = 0; x < columns; ++x) {
        if (auto fault = refill_fault(spec, spec.refills[x])) return LevelProblem{*fault, Part::refill, x};
    }
    return std::nullopt;
}

std::optional<LevelProblem> check_playable(const Level& level) {
    if (!has_every_profile(level)) return LevelProblem{"a piece that can enter or be made has no profile"};

    Board board(level, level.spec().board);
    const CellSet matched = find_matches(level, board).cells();
    if (!matched.empty()) {
        std::string message = "these cells already match:";
        for (int i = 0; i < level.spec().board.size(); ++i) {
            const Position at = level.spec().board.position(i);
            if (matched.has(at)) message += " " + std::to_string(at.x) + "," + std::to_string(at.y);
        }
        return LevelProblem{message, Part::board, matched.first_in_reading_order().y};
    }
    if (!deal(level, board, Seed{})) {
        return LevelProblem{"the board cannot be dealt with a legal swap and no match", Part::board};
    }
    return std::nullopt;
}

}  // namespace match3
