#include "tests/reference/story.hpp"

#include <algorithm>
#include <utility>

#include "tests/reference/targets.hpp"

namespace match3::reference {
namespace {

/// How many blocks of each profile.
using Census = std::array<int, max_profiles + 1>;

Census census(const Grid& grid) {
    Census counts{};
    for (int i = 0; i < grid.size(); ++i) counts[grid[i].block] += grid[i].block != no_block ? 1 : 0;
    return counts;
}

void check_marks(const Field& before, const Field& after) {
    for (const Position at : before.reading_order()) {
        const Cell was = before.grid[at];
        const Cell is = after.grid[at];
        const int thinned = layers_of(was.floor) - layers_of(is.floor);
        const bool spread = before.is_bare(at) && after.spread(at) == Spread::with_matches;
        require(thinned == 0 || thinned == 1 || spread, "a floor grows, or loses two layers at once");
        require(is_exit(was.floor) == is_exit(is.floor), "an exit moves");
        const int uncovered = layers_of(was.cover) - layers_of(is.cover);
        require(uncovered == 0 || uncovered == 1, "a cover grows, or loses two layers at once");
        require(is.floor != Floor::hole || is.block == no_block, "a block rests in a hole");
    }
}

void check_conservation(const Field& before, const Wave& wave, const Grid& after) {
    Census expected = census(before.grid);
    for (const Position at : wave.cleared) --expected[before.grid[at].block];
    Grid made_so_far = before.grid;
    for (const Position at : wave.cleared) made_so_far[at].block = no_block;
    for (const Placement& made : wave.made) {
        const bool emitted = std::ranges::count(wave.emitted, made.at, &Movement::to) > 0;
        require(emitted || holds(wave.cleared, made.at), "a special is made where nothing was cleared");
        if (const BlockId replaced = std::exchange(made_so_far[made.at].block, made.cell.block); replaced != no_block) {
            require(emitted && before.profile(made.at)->plain, "a new block replaces one that is not plain");
            --expected[replaced];
        }
        ++expected[made.cell.block];
    }
    for (const Movement& thrown : wave.emitted) {
        const Profile* generator = before.profile(thrown.from);
        require(generator != nullptr && generator->emit_count > 0, "a piece is emitted by what is no generator");
        require(generator->delivers ? thrown.to == thrown.from : made_so_far[thrown.to].block == generator->emits.block,
                "a generator emits something else");
    }
    for (const Placement& entered : wave.entered) ++expected[entered.cell.block];
    require(census(after) == expected, "a wave loses or invents a block");

    for (const Placement& changed : wave.changed) {
        const BlockId kept = holds(wave.cleared, changed.at) ? no_block : before.grid[changed.at].block;
        require(changed.cell.block == kept, "a change in place replaces a block");
    }
}

void check_found(const Field& before, const Wave& wave, const Field& after) {
    std::vector<std::uint32_t> found;
    std::uint32_t place = 0;
    for (const Treasure treasure : before.level->terrain.treasures) {
        if (is_buried(before, treasure) && !is_buried(after, treasure)) found.push_back(place);
        ++place;
    }
    require(wave.found == found, "a wave names other treasures than came free");
}

/// Follows the blocks of one wave, by the steps that it lists.
class Ways {
public:
    Ways(const Field& after, const std::vector<PlainChute>& chutes, const Wave& wave)
        : after_(after), level_(*after.level), wave_(wave), chutes_(chutes) {}

    void check(Seen& seen) const {
        std::size_t steps = 0;
        for (const Movement& moved : wave_.moved) steps += follow(moved.from, moved.to);
        require(wave_.sources.empty() || wave_.sources.size() == wave_.entered.size(), "a new piece has no source");
        for (std::size_t i = 0; i < wave_.entered.size(); ++i) {
            const Position rest = wave_.entered[i].at;
            const Position source = wave_.sources.empty() ? top_of_first_column(rest) : wave_.sources[i];
            require(chute_of(chutes_, source).fed, "a piece enters where nothing feeds it");
            const std::size_t own = follow(source, rest);
            if (own > 1) ++seen["new piece slides twice"];
            steps += own;
        }
        require(steps == wave_.slides.size(), "a slide belongs to no block that moved or entered");
    }

private:
    [[nodiscard]] Position top_of_first_column(Position rest) const {
        const auto first = std::ranges::find(wave_.slides, rest, &Slide::rests_at);
        Position at{first != wave_.slides.end() ? first->step.from.x : rest.x, 0};
        while (after_.grid[at].floor == Floor::hole) ++at.y;
        return at;
    }

    /// An ingredient that an exit has caught may have come there later.
    [[nodiscard]] bool is_in_the_way(Position at) const { return after_.is_fixed(at) && !after_.is_leaving(at); }

    void go_straight(Position from, Position to) const {
        const Cells& cells = chute_of(chutes_, from).cells;
        for (auto at = std::ranges::find(cells, from); *at != to;) {
            require(!portal_from(level_, *at), "a block goes through a portal with no step");
            require(++at != cells.end(), "a block leaves its chute with no slide, or goes back");
            require(level_.gravity == Gravity::straight || !is_in_the_way(*at),
                    "a block passes a fixed one under sliding gravity");
        }
    }

    /// Returns how many steps it took.
    [[nodiscard]] std::size_t follow(Position at, Position rest) const {
        std::size_t steps = 0;
        for (const auto& [rests_at, step] : wave_.slides) {
            if (rests_at != rest) continue;
            if (portal_from(level_, step.from) != step.to) check_slide(step);
            go_straight(at, step.from);
            at = step.to;
            ++steps;
        }
        go_straight(at, rest);
        return steps;
    }

    void check_slide(Movement step) const {
        require(level_.gravity == Gravity::slide, "a block slides under straight gravity");
        require(is_slope(level_, step.from, step.to), "a slide is not diagonal, or goes through walls");
        for (const Position at : {step.from, step.to}) {
            require(after_.grid.contains(at) && after_.grid[at].floor != Floor::hole && !is_in_the_way(at),
                    "a slide touches a hole or a fixed block");
        }
    }

    const Field& after_;
    const LevelSpec& level_;
    const Wave& wave_;
    const std::vector<PlainChute>& chutes_;
};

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

/// `struck` starts as the cells that the player touched, and `matched` as those of the wave's matches.
void check_shots(const Field& field, const Wave& wave, Cells struck, const Cells& matched) {
    Cells shaken;
    const auto shake_beside = [&](const Cells& cells) {
        for (const Position at : cells) {
            for (const Position near : field.touching(at)) {
                if (field.is_locked(near) || (field.profile(near) != nullptr && field.profile(near)->layers > 0)) {
                    shaken.push_back(near);
                }
            }
        }
    };
    struck.insert(struck.end(), matched.begin(), matched.end());
    shake_beside(matched);
    const auto is_hit = [&](Position at) { return holds(struck, at) || holds(shaken, at); };
    for (const Shot& shot : wave.shots) {
        require(is_hit(shot.at), "a shot comes from a cell that nothing has hit yet");
        const Cells cells = struck_by(field, shot);
        if (std::holds_alternative<Color>(shot.what)) shake_beside(cells);
        struck.insert(struck.end(), cells.begin(), cells.end());
    }

    Cells altered = wave.cleared;
    for (const Placement& changed : wave.changed) altered.push_back(changed.at);
    for (const Position at : altered) {
        require(std::ranges::any_of(field.footprint(at), is_hit) || field.is_leaving(at),
                "no match or shot explains a hit");
    }
    for (const Position at : struck) {
        const bool is_endless = field.profile(at) != nullptr && field.profile(at)->endless;
        require(holds(altered, at) || !field.can_be_hit(at) || is_endless, "a shot shows a hit that did nothing");
    }
}

void check_only_changes(const Wave& wave) {
    require(!wave.changed.empty() && wave == Wave{.changed = wave.changed}, "the aftermath is empty, or does more");
}

Cells matched_cells(const Field& field) {
    Cells cells;
    for (const Match& match : field.matches()) cells.insert(cells.end(), match.cells.begin(), match.cells.end());
    return cells;
}

/// Applies the wave to the field, and returns the field as it was.
Field check_wave(Field& field, const std::vector<PlainChute>& chutes, const Wave& wave, Seen& seen) {
    const Field at_start = field;
    require(apply(field.grid, wave), "a wave does not fit");
    check_conservation(at_start, wave, field.grid);
    check_marks(at_start, field);
    check_found(at_start, wave, field);
    Ways(field, chutes, wave).check(seen);
    return at_start;
}

}  // namespace

void check_story(Field field, const std::vector<PlainChute>& chutes, const Input& input, const Diff& diff,
                 const Standing& before, const Standing& after, Seen& seen) {
    Cells touched;
    bool has_matches = true;
    if (diff.swap) {
        require(apply(field.grid, *diff.swap), "the swap does not fit");
        has_matches = !diff.swap->is_tap() && !field.is_combination(*diff.swap);
        touched = {diff.swap->from, diff.swap->to};
        if (has_matches) std::erase_if(touched, [&](Position at) { return !field.is_tap_special(at); });
    } else if (const auto* boost = std::get_if<Boost>(&input.what); boost != nullptr && !diff.waves.empty()) {
        has_matches = boost->booster() != Booster::hammer && boost->booster() != Booster::row &&
                      boost->booster() != Booster::column;
        if (!has_matches) touched = {boost->cells().from};
    }

    require(diff.waves.size() <= 64 && diff.finale.size() <= 65, "a move does not end");
    const std::vector<Target>& targets = field.level->goal.targets;
    TargetCounts left = before.targets_left;
    for (const Wave& wave : diff.waves) {
        const Field at_start = check_wave(field, chutes, wave, seen);
        check_shots(at_start, wave, std::exchange(touched, {}),
                    std::exchange(has_matches, true) ? matched_cells(at_start) : Cells{});

        if (wave.collected.empty()) continue;
        require(wave.collected.size() == targets.size(), "a wave collects for other targets");
        require(std::ranges::max(wave.collected) > 0, "a wave lists that it collected nothing");
        for (std::size_t i = 0; i < wave.collected.size(); ++i) {
            if (targets[i].all) continue;
            require(wave.collected[i] <= left[i], "a wave collects more than was left");
            left[i] = static_cast<std::uint16_t>(left[i] - wave.collected[i]);
        }
    }
    for (std::size_t i = 0; i < targets.size(); ++i) {
        require(targets[i].all || left[i] == after.targets_left[i], "what was collected is not the targets' fall");
    }

    for (std::size_t i = 0; i < diff.finale.size(); ++i) {
        if (i == 0) require(apply(field.grid, diff.finale[0]), "the finale's specials do not fit");
        if (i > 0) check_wave(field, chutes, diff.finale[i], seen);
    }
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
