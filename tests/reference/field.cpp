#include "tests/reference/field.hpp"

#include <algorithm>
#include <cstdlib>

namespace match3::reference {
namespace {

/// How many blocks of the color follow `at` in one direction.
int followers(const Field& field, Position at, int dx, int dy, Color color) {
    int count = 0;
    while (field.color({at.x + (count + 1) * dx, at.y + (count + 1) * dy}) == color) ++count;
    return count;
}

bool completes_square(const Field& field, Position at, int dx, int dy, Color color) {
    return field.color({at.x + dx, at.y}) == color && field.color({at.x, at.y + dy}) == color &&
           field.color({at.x + dx, at.y + dy}) == color;
}

bool shares_a_cell(const Group& group, const Match& match) {
    for (const Match& member : group) {
        for (const Position at : member.cells) {
            if (holds(match.cells, at)) return true;
        }
    }
    return false;
}

}  // namespace

bool holds(const Cells& cells, Position at) {
    return std::ranges::find(cells, at) != cells.end();
}

bool reads_before(Position a, Position b) {
    return a.y != b.y ? a.y < b.y : a.x < b.x;
}

bool are_beside(Position a, Position b) {
    return std::abs(a.x - b.x) + std::abs(a.y - b.y) == 1;
}

Cells beside(Position at) {
    return {{at.x - 1, at.y}, {at.x, at.y - 1}, {at.x, at.y + 1}, {at.x + 1, at.y}};
}

bool is_walled(const LevelSpec& level, Position a, Position b) {
    return std::ranges::any_of(level.terrain.walls, [&](Wall wall) {
        return wall == Wall{a, b} || wall == Wall{b, a};
    });
}

bool is_special(const Profile& profile) {
    using enum Behavior;
    const Behavior behavior = profile.behavior;
    return behavior == line || behavior == blast || behavior == bomb || behavior == flyer || !profile.areas.empty();
}

bool counts_for(const LevelSpec& level, BlockId block, const Target& target) {
    if (block == no_block) return false;
    const Profile& profile = level.profiles[block - 1];
    using What = decltype(target.what);
    return target.what == What(block) || target.what == What(profile.color) || target.what == What(profile.behavior);
}

std::vector<Color> random_colors(const LevelSpec& level) {
    std::vector<Color> colors;
    for (int place = 1; place <= 8; ++place) {
        const auto spawns_freely = [&](const Spawn& spawn) {
            const Profile& profile = level.profiles[spawn.piece.block - 1];
            return spawn.most == 0 && profile.plain && profile.color == static_cast<Color>(place);
        };
        if (level.spawns.empty() ? place <= level.colors : std::ranges::any_of(level.spawns, spawns_freely)) {
            colors.push_back(static_cast<Color>(place));
        }
    }
    return colors;
}

BlockId special_block(const LevelSpec& level, Behavior behavior, Color color, bool clears_row) {
    const auto found = std::ranges::find_if(level.profiles, [&](const Profile& each) {
        if (each.behavior != behavior || !each.falls || each.layers > 0) return false;
        const Color wanted = behavior == Behavior::bomb ? Color::none : color;
        if (level.tap_specials ? !each.taps : each.color != wanted) return false;
        if (behavior != Behavior::line) return true;
        return !each.areas.empty() && (each.areas[0].top == each.areas[0].bottom) == clears_row;
    });
    return found == level.profiles.end() ? no_block : static_cast<BlockId>(found - level.profiles.begin() + 1);
}

Cells Field::reading_order() const {
    Cells cells;
    for (int y = 0; y < grid.height(); ++y) {
        for (int x = 0; x < grid.width(); ++x) cells.push_back({x, y});
    }
    return cells;
}

Cells Field::column_order() const {
    Cells cells;
    for (int x = 0; x < grid.width(); ++x) {
        for (int y = 0; y < grid.height(); ++y) cells.push_back({x, y});
    }
    return cells;
}

const Profile* Field::profile(Position at) const {
    return grid.contains(at) && grid[at].block != no_block ? &level->profiles[grid[at].block - 1] : nullptr;
}

Color Field::color(Position at) const {
    const Profile* block = profile(at);
    return block != nullptr && !is_hidden(at) ? block->color : Color::none;
}

bool Field::has(Position at, Behavior behavior) const {
    return profile(at) != nullptr && profile(at)->behavior == behavior;
}

bool Field::is_empty(Position at) const {
    return grid.contains(at) && grid[at].block == no_block && grid[at].floor != Floor::hole;
}

bool Field::is_hidden(Position at) const {
    const int kind = kind_of(grid[at].cover);
    return kind != 0 && level->terrain.covers[kind - 1].hides;
}

bool Field::is_permanent(Position at) const {
    const Profile* block = profile(at);
    return block != nullptr && (block->indestructible || block->endless) && !block->swaps && !block->falls;
}

bool Field::is_fixed(Position at) const {
    if (level->terrain.catching_exits && is_leaving(at)) return true;
    return profile(at) != nullptr && (!profile(at)->falls || is_locked(at));
}

bool Field::is_free_plain(Position at) const {
    return profile(at) != nullptr && profile(at)->plain && !is_locked(at);
}

bool Field::is_leaving(Position at) const {
    return has(at, Behavior::ingredient) && is_exit(grid[at].floor);
}

bool Field::can_be_hit(Position at) const {
    if (profile(at) == nullptr) return is_empty(at) && wears(at);
    if (is_locked(at)) return true;
    return !profile(at)->indestructible && !has(at, Behavior::ingredient) && profile(at)->hit_by != HitBy::matches;
}

std::optional<Spread> Field::spread(Position at) const {
    if (layers_of(grid[at].floor) == 0) return std::nullopt;
    const int kind = kind_of(grid[at].floor);
    return kind == 0 ? Spread::never : level->terrain.floors[kind - 1].spread;
}

Cells Field::touching(Position at) const {
    Cells cells = beside(at);
    std::erase_if(cells, [&](Position near) { return !grid.contains(near) || is_walled(*level, at, near); });
    return cells;
}

Cells Field::footprint(Position at) const {
    const Profile* block = profile(at);
    if (block == nullptr || (block->width == 1 && block->height == 1)) return {at};
    Cells taken;
    for (const Position corner : reading_order()) {
        if (profile(corner) != block || holds(taken, corner)) continue;
        Cells cells;
        for (int dy = 0; dy < block->height; ++dy) {
            for (int dx = 0; dx < block->width; ++dx) cells.push_back({corner.x + dx, corner.y + dy});
        }
        if (holds(cells, at)) return cells;
        taken.insert(taken.end(), cells.begin(), cells.end());
    }
    return {at};
}

void Field::put(Position at, Cell piece) {
    grid[at].block = piece.block;
    grid[at].counter = piece.counter;
}

Cell Field::take(Position at) {
    const Cell piece{grid[at].block, grid[at].counter};
    put(at, {});
    return piece;
}

void Field::exchange(Swap swap) {
    const Cell first = take(swap.from);
    put(swap.from, take(swap.to));
    put(swap.to, first);
}

bool Field::makes(Behavior behavior) const {
    return std::ranges::count(level->specials, behavior) > 0;
}

Cell Field::plain_piece(Color wanted) const {
    const auto found =
        std::ranges::find_if(level->profiles, [&](const Profile& each) { return each.plain && each.color == wanted; });
    MATCH3_CHECK(found != level->profiles.end());
    return {static_cast<BlockId>(found - level->profiles.begin() + 1)};
}

std::vector<Match> Field::matches() const {
    std::vector<Match> found;
    const auto add_run_from = [&](Position at, Match::Shape shape, int dx, int dy) {
        const int length = 1 + followers(*this, at, dx, dy, color(at));
        if (length < 3 || color({at.x - dx, at.y - dy}) == color(at)) return;
        found.push_back({shape, {}});
        for (int i = 0; i < length; ++i) found.back().cells.push_back({at.x + i * dx, at.y + i * dy});
    };
    for (const Position at : reading_order()) {
        if (color(at) == Color::none) continue;
        add_run_from(at, Match::Shape::row, 1, 0);
        add_run_from(at, Match::Shape::column, 0, 1);
        if (completes_square(*this, at, 1, 1, color(at)) && makes(Behavior::flyer)) {
            found.push_back({Match::Shape::square, {at, {at.x + 1, at.y}, {at.x, at.y + 1}, {at.x + 1, at.y + 1}}});
        }
    }
    return found;
}

std::vector<Group> Field::groups() const {
    std::vector<Group> found;
    for (const Match& match : matches()) {
        Group joined{match};
        std::vector<Group> apart;
        for (const Group& group : found) {
            if (shares_a_cell(group, match)) {
                joined.insert(joined.end(), group.begin(), group.end());
            } else {
                apart.push_back(group);
            }
        }
        found = apart;
        found.push_back(joined);
    }
    return found;
}

bool Field::would_match(Position at, Color placed) const {
    if (placed == Color::none) return false;
    if (followers(*this, at, -1, 0, placed) + 1 + followers(*this, at, 1, 0, placed) >= 3) return true;
    if (followers(*this, at, 0, -1, placed) + 1 + followers(*this, at, 0, 1, placed) >= 3) return true;
    for (const int dx : {-1, 1}) {
        for (const int dy : {-1, 1}) {
            if (completes_square(*this, at, dx, dy, placed) && makes(Behavior::flyer)) return true;
        }
    }
    return false;
}

bool Field::is_combination(Swap swap) const {
    if (swap.from == swap.to) return false;
    const Profile& a = *profile(swap.from);
    const Profile& b = *profile(swap.to);
    return (is_special(a) && is_special(b)) || (a.behavior == Behavior::bomb && b.color != Color::none) ||
           (b.behavior == Behavior::bomb && a.color != Color::none);
}

std::optional<Refusal> Field::refusal(Swap swap) const {
    if (!grid.contains(swap.from) || !grid.contains(swap.to)) return Refusal::out_of_bounds;
    if (swap.from == swap.to && is_tap_special(swap.from) && !is_locked(swap.from)) return std::nullopt;
    if (!are_beside(swap.from, swap.to)) return Refusal::not_adjacent;
    if (is_walled(*level, swap.from, swap.to)) return Refusal::not_swappable;
    for (const Position at : {swap.from, swap.to}) {
        if (profile(at) == nullptr || !profile(at)->swaps || is_locked(at)) return Refusal::not_swappable;
    }
    if (is_combination(swap) || is_tap_special(swap.from) || is_tap_special(swap.to)) return std::nullopt;

    Field after = *this;
    after.exchange(swap);
    for (const Position at : {swap.from, swap.to}) {
        if (after.would_match(at, after.color(at))) return std::nullopt;
    }
    return Refusal::no_match;
}

std::vector<Swap> Field::legal_swaps() const {
    std::vector<Swap> legal;
    for (const Position at : reading_order()) {
        for (const Swap swap : {Swap{at, {at.x + 1, at.y}}, Swap{at, {at.x, at.y + 1}}, Swap{at, at}}) {
            if (!refusal(swap)) legal.push_back(swap);
        }
    }
    return legal;
}

}  // namespace match3::reference
