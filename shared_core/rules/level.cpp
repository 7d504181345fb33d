#include "match3/rules/level.hpp"

#include <optional>
#include <utility>

#include "level_checks.hpp"
#include "match3/rules/board.hpp"

namespace match3 {
namespace {

Level::Summary summarize(const Profile& profile) {
    const auto when = [](bool condition, std::uint8_t trait) { return condition ? trait : 0; };
    const int traits = when(profile.swaps, trait::swaps) | when(profile.falls, trait::falls) |
                       when(profile.plain, trait::plain) | when(!profile.indestructible, trait::clearable) |
                       when(profile.layers != 0, trait::layered) | when(profile.special(), trait::special) |
                       when(profile.behavior == Behavior::bomb, trait::bomb);
    return {static_cast<std::uint8_t>(1U << static_cast<int>(profile.color) >> 1), static_cast<std::uint8_t>(traits),
            static_cast<std::uint16_t>(profile.points)};
}

/// Which special the profile can stand for when a group leaves one. A new block falls, and has no layers.
std::optional<Made> made_as(const Profile& profile) {
    if (!profile.falls || profile.layers != 0) return std::nullopt;
    switch (profile.behavior) {
        case Behavior::none:
        case Behavior::growth:
        case Behavior::countdown:
        case Behavior::ingredient: return std::nullopt;
        case Behavior::line:
            if (profile.areas.empty()) return std::nullopt;
            return profile.areas[0].top == profile.areas[0].bottom ? Made::row_line : Made::column_line;
        case Behavior::blast: return Made::blast;
        case Behavior::bomb: return Made::bomb;
        case Behavior::flyer: return Made::flyer;
    }
    return std::nullopt;
}

}  // namespace

Result<std::shared_ptr<const Level>, LevelProblem> Level::make(LevelSpec spec) {
    if (auto problem = check_spec(spec)) return *problem;
    std::shared_ptr<const Level> level(new Level(std::move(spec)));
    if (auto problem = check_playable(*level)) return *problem;
    return level;
}

Level::Level(LevelSpec spec) : spec_(std::move(spec)) {
    for (const Behavior behavior : spec_.specials) makes_ |= 1U << static_cast<int>(behavior);
    std::optional<std::uint32_t> usual_points;
    // Backward, so that the first profile that fits a role ends up with it.
    for (auto block = static_cast<BlockId>(spec_.profiles.size()); block != no_block; --block) {
        const Profile& kind = profile(block);
        summaries_[block] = summarize(kind);
        all_traits_ |= summaries_[block].traits;
        if (kind.plain) plain_[static_cast<int>(kind.color)] = block;
        if (const auto made = made_as(kind)) {
            auto& by_color = specials_[static_cast<int>(*made)];
            if (*made != Made::bomb) by_color[static_cast<int>(kind.color)] = block;
            if (*made == Made::bomb && kind.color == Color::none) by_color.fill(block);
        }
        if (!kind.indestructible) {
            even_points_ = even_points_ && kind.points == usual_points.value_or(kind.points);
            usual_points = kind.points;
        }
    }
}

std::string token(const Level& level, Cell cell) {
    if (cell.block == no_block) return cell.floor == Floor::hole ? "." : "_";
    const std::string& name = level.profile(cell.block).token;
    return cell.counter == 0 ? name : name + std::to_string(cell.counter);
}

std::vector<std::string> rows(const Level& level, const Grid& grid) {
    std::vector<std::string> lines(grid.height());
    for (int i = 0; i < grid.size(); ++i) {
        std::string& line = lines[grid.position(i).y];
        line += line.empty() ? "" : " ";
        line += token(level, grid[i]);
    }
    return lines;
}

}  // namespace match3
