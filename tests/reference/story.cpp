#include "tests/reference/story.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace match3::reference {
namespace {

/// How many blocks of each profile.
using Census = std::array<int, max_profiles + 1>;

Census census(const Grid& grid) {
    Census counts{};
    for (int i = 0; i < grid.size(); ++i) counts[grid[i].block] += grid[i].block != no_block ? 1 : 0;
    return counts;
}

void check_conservation(const Grid& before, const Wave& wave, const Grid& after) {
    Census expected = census(before);
    for (const Position at : wave.cleared) --expected[before[at].block];
    for (const Placement& made : wave.made) {
        require(holds(wave.cleared, made.at), "a special is made where nothing was cleared");
        ++expected[made.cell.block];
    }
    for (const Placement& entered : wave.entered) ++expected[entered.cell.block];
    require(census(after) == expected, "a wave loses or invents a block");

    for (const Placement& changed : wave.changed) {
        const BlockId kept = holds(wave.cleared, changed.at) ? no_block : before[changed.at].block;
        require(changed.cell.block == kept, "a change in place replaces a block");
    }
    for (int i = 0; i < before.size(); ++i) {
        const int thinned = jelly_on(before[i].floor) - jelly_on(after[i].floor);
        require(thinned == 0 || thinned == 1, "jelly grows, or loses two layers at once");
        require(is_exit(before[i].floor) == is_exit(after[i].floor), "an exit moves");
        require(before[i].cover == Cover::lock || after[i].cover == Cover::none, "a lock appears");
        require(after[i].floor != Floor::hole || after[i].block == no_block, "a block rests in a hole");
    }
}

/// `start` is nothing for a new piece, which comes from above the board. Returns how many slides it took.
std::size_t check_way(const Field& after, const Wave& wave, std::optional<Position> start, Position rest) {
    const auto go_straight = [&](Position to) {
        Position at = start.value_or(Position{to.x, -1});
        require(at.x == to.x && at.y <= to.y, "a block changes its column with no slide, or rises");
        while (after.level->gravity == Gravity::slide && ++at.y <= to.y) {
            require(!after.is_fixed(at), "a block passes a fixed one under sliding gravity");
        }
    };
    std::size_t slides = 0;
    for (const auto& [rests_at, step] : wave.slides) {
        if (rests_at != rest) continue;
        require(std::abs(step.to.x - step.from.x) == 1 && step.to.y == step.from.y + 1, "a slide is not diagonal");
        for (const Position at : {step.from, step.to}) {
            require(after.grid.contains(at) && after.grid[at].floor != Floor::hole && !after.is_fixed(at),
                    "a slide touches a hole or a fixed block");
        }
        go_straight(step.from);
        start = step.to;
        ++slides;
    }
    go_straight(rest);
    return slides;
}

void check_fall(const Field& after, const Wave& wave, Seen& seen) {
    std::size_t slides = 0;
    for (const Movement& moved : wave.moved) {
        require(moved.to.y > moved.from.y, "a block moves without getting lower");
        slides += check_way(after, wave, moved.from, moved.to);
    }
    for (const Placement& entered : wave.entered) {
        const std::size_t own = check_way(after, wave, std::nullopt, entered.at);
        if (own > 1) ++seen["new piece slides twice"];
        slides += own;
    }
    require(slides == wave.slides.size(), "a slide belongs to no block that moved or entered");
    require(slides == 0 || after.level->gravity == Gravity::slide, "a block slides under straight gravity");
}

Cells struck_by(const Field& field, const Shot& shot) {
    if (const auto* landing = std::get_if<Position>(&shot.what)) return {*landing};
    if (const auto* color = std::get_if<Color>(&shot.what)) {
        return field.where([&](Position at) { return field.color(at) == *color; });
    }
    const Area area = std::get<Area>(shot.what);
    return field.where([&](Position at) {
        const Position offset{at.x - shot.at.x, at.y - shot.at.y};
        return offset.x >= area.left && offset.x <= area.right && offset.y >= area.top && offset.y <= area.bottom;
    });
}

/// `struck` starts as the cells that the player touched in a wave with no matches, and else as the matched cells.
void check_shots(const Field& field, const Wave& wave, Cells struck, bool from_matches) {
    Cells shaken;
    const auto shake_layers_beside = [&](const Cells& cells) {
        for (const Position at : cells) {
            for (const Position near : beside(at)) {
                if (field.profile(near) != nullptr && field.profile(near)->layers > 0) shaken.push_back(near);
            }
        }
    };
    if (from_matches) shake_layers_beside(struck);
    for (const Shot& shot : wave.shots) {
        require(holds(struck, shot.at) || holds(shaken, shot.at), "a shot comes from a cell that nothing has hit yet");
        const Cells cells = struck_by(field, shot);
        if (std::holds_alternative<Color>(shot.what)) shake_layers_beside(cells);
        struck.insert(struck.end(), cells.begin(), cells.end());
    }

    Cells altered = wave.cleared;
    for (const Placement& changed : wave.changed) altered.push_back(changed.at);
    for (const Position at : altered) {
        require(holds(struck, at) || holds(shaken, at) || field.is_leaving(at), "no match or shot explains a hit");
    }
    for (const Position at : struck) {
        require(holds(altered, at) || !field.can_be_hit(at), "a shot shows a hit that did nothing");
    }
}

void check_only_changes(const Wave& wave) {
    require(!wave.changed.empty() && wave == Wave{.changed = wave.changed}, "the aftermath is empty, or does more");
}

}  // namespace

void check_story(Field field, const Input& input, const Diff& diff, const Standing& before, const Standing& after,
                 Seen& seen) {
    Cells touched;
    if (diff.swap) {
        if (field.is_combination(*diff.swap)) touched = {diff.swap->from, diff.swap->to};
        require(apply(field.grid, *diff.swap), "the swap does not fit");
    }
    const auto* boost = std::get_if<Boost>(&input.what);
    if (boost != nullptr && boost->booster() == Booster::hammer) touched = {boost->cells().from};

    require(diff.waves.size() <= 64, "a move does not end");
    TargetCounts left = before.targets_left;
    for (const Wave& wave : diff.waves) {
        const Field at_start = field;
        require(apply(field.grid, wave), "a wave does not fit");
        check_conservation(at_start.grid, wave, field.grid);
        check_fall(field, wave, seen);

        const bool from_matches = touched.empty();
        for (const Match& match : from_matches ? at_start.matches() : std::vector<Match>{}) {
            touched.insert(touched.end(), match.cells.begin(), match.cells.end());
        }
        check_shots(at_start, wave, std::exchange(touched, {}), from_matches);

        if (wave.collected.empty()) continue;
        require(wave.collected.size() == field.level->goal.targets.size(), "a wave collects for other targets");
        require(std::ranges::max(wave.collected) > 0, "a wave lists that it collected nothing");
        for (std::size_t i = 0; i < wave.collected.size(); ++i) {
            require(wave.collected[i] <= left[i], "a wave collects more than was left");
            left[i] = static_cast<std::uint16_t>(left[i] - wave.collected[i]);
        }
    }
    require(left == after.targets_left, "what was collected is not the targets' fall");

    if (diff.aftermath) {
        check_only_changes(*diff.aftermath);
        require(apply(field.grid, *diff.aftermath), "the aftermath does not fit");
    }
    if (diff.shuffle) {
        const Field unshuffled = field;
        require(apply(field.grid, *diff.shuffle), "the shuffle does not fit");
        for (const Position at : field.reading_order()) {
            require(unshuffled.is_free_plain(at) ? field.is_free_plain(at) : field.grid[at] == unshuffled.grid[at],
                    "a shuffle touches more than the free plain pieces");
        }
        require(!diff.shuffle->changed.empty() || census(field.grid) == census(unshuffled.grid),
                "a shuffle that only moves pieces loses one");
    }
}

}  // namespace match3::reference
