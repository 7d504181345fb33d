#include "tests/reference/plain_table.hpp"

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

std::uint32_t points_of(const PlainWave& wave, std::uint32_t number, Seen& seen) {
    std::uint32_t points = 0;
    std::uint32_t product = 1;
    for (const Profile* block : wave.blocks) {
        points += block->points;
        if (block->multiplier == 0) continue;
        product *= block->multiplier;
        ++seen[product > 32 ? "multiplier stops" : "multiplier"];
        product = std::min(product, 32U);
    }
    return number * points * product;
}

}  // namespace

PlainTable::PlainTable(const LevelSpec& level, const Seed& seed, Seen& seen)
    : level_(level),
      seen_(seen),
      field_(first_board(level, seed, seen)),
      falling_(level, seed, seen),
      shuffles_(seed, 2, 0),
      flyers_(seed, 3, 0),
      growth_(seed, 4, 0) {
    for (std::size_t i = 0; i < level.goal.targets.size(); ++i) {
        targets_left_[i] = static_cast<std::uint16_t>(level.goal.targets[i].count);
    }
}

PlainWaves PlainTable::swap(Swap swap) {
    field_.exchange(swap);
    if (!field_.is_combination(swap)) return cascade({}, {swap.from, swap.to});
    return cascade({finish_wave(1, Hits(field_, targets_left_, flyers_, seen_).from_combination(swap), {}, {})}, {});
}

PlainWaves PlainTable::hammer(Position at) {
    return cascade({finish_wave(1, Hits(field_, targets_left_, flyers_, seen_).from_hammer(at), {}, {})}, {});
}

PlainWaves PlainTable::cascade(PlainWaves waves, const Cells& swapped) {
    while (waves.size() < 64) {
        const std::vector<Group> groups = field_.groups();
        if (groups.empty()) {
            if (field_.where([&](Position at) { return field_.is_leaving(at); }).empty()) break;
            ++seen_["wave for an ingredient alone"];
        }
        const Cells hit = Hits(field_, targets_left_, flyers_, seen_).from_matches();
        const auto number = static_cast<std::uint32_t>(waves.size() + 1);
        waves.push_back(finish_wave(number, hit, groups, number == 1 ? swapped : Cells{}));
    }
    return waves;
}

PlainWave PlainTable::finish_wave(std::uint32_t number, const Cells& hit, const std::vector<Group>& groups,
                                  const Cells& swapped) {
    std::vector<std::pair<Placement, Group>> specials;
    for (const Group& group : groups) {
        if (const auto special = special_for(field_, group, swapped, seen_)) specials.emplace_back(*special, group);
    }

    PlainWave done;
    for (const Position at : field_.reading_order()) {
        if (field_.is_leaving(at)) {
            ++seen_["ingredient leaves"];
            clear(at, done);
        } else if (!holds(hit, at)) {
            continue;
        } else if (field_.is_empty(at)) {
            ++seen_["bare jelly hit"];
            thin_jelly(at);
        } else if (field_.is_locked(at)) {
            ++seen_[is_special(*field_.profile(at)) ? "special unlocked" : "lock opened"];
            field_.grid[at].cover = Cover::none;
        } else if (field_.profile(at)->layers > 0 && field_.grid[at].counter > 1) {
            ++seen_["layer lost"];
            --field_.grid[at].counter;
        } else {
            clear(at, done);
        }
    }
    done.points = points_of(done, number, seen_);

    for (const auto& [special, group] : specials) {
        Cells room;
        for (const Match& match : group) room.insert(room.end(), match.cells.begin(), match.cells.end());
        std::erase_if(room, [&](Position at) { return !holds(done.cleared, at); });
        std::ranges::sort(room, reads_before);
        if (!holds(room, special.at)) ++seen_["no room for a special"];
        if (!room.empty()) field_.put(holds(room, special.at) ? special.at : room[0], special.cell);
    }
    falling_.fall(field_);
    done.after = field_.grid;
    return done;
}

void PlainTable::clear(Position at, PlainWave& wave) {
    wave.cleared.push_back(at);
    wave.blocks.push_back(field_.profile(at));
    if (jelly_on(field_.grid[at].floor) > 0) {
        ++seen_[field_.profile(at)->layers > 0 ? "layers shield jelly" : "jelly thinned"];
        if (field_.profile(at)->layers == 0) thin_jelly(at);
    }
    const BlockId block = field_.take(at).block;
    for (std::size_t i = 0; i < level_.goal.targets.size(); ++i) {
        const Target& target = level_.goal.targets[i];
        if (targets_left_[i] == 0 || !counts_for(level_, block, target)) continue;
        ++seen_[std::array{"color collected", "block collected", "behavior collected"}[target.what.index()]];
        --targets_left_[i];
    }
}

void PlainTable::thin_jelly(Position at) {
    Floor& floor = field_.grid[at].floor;
    floor = floor_with(jelly_on(floor) - 1, is_exit(floor));
    for (std::size_t i = 0; i < level_.goal.targets.size(); ++i) {
        if (targets_left_[i] == 0 || !std::holds_alternative<Target::Jelly>(level_.goal.targets[i].what)) continue;
        ++seen_["jelly collected"];
        --targets_left_[i];
    }
}

bool PlainTable::count_down() {
    bool reached_zero = false;
    for (const Position at : field_.reading_order()) {
        if (!field_.has(at, Behavior::countdown)) continue;
        ++seen_[field_.is_locked(at) ? "locked countdown ticks" : "countdown ticks"];
        if (--field_.grid[at].counter == 0) reached_zero = true;
    }
    return reached_zero;
}

void PlainTable::spread_growth() {
    const auto first_growth_beside = [&](Position at) {
        for (const Position near : beside(at)) {
            if (field_.has(near, Behavior::growth)) return field_.grid[near].block;
        }
        return no_block;
    };
    const Cells open =
        field_.where([&](Position at) { return field_.is_free_plain(at) && first_growth_beside(at) != no_block; });
    if (open.empty()) return;
    ++seen_["growth spreads"];
    const Position at = growth_.one_of(open);
    const BlockId block = first_growth_beside(at);
    field_.put(at, {block, static_cast<std::uint8_t>(level_.profiles[block - 1].layers)});
}

void PlainTable::give_starting_specials() {
    for (const Behavior behavior : {Behavior::line, Behavior::blast, Behavior::bomb, Behavior::flyer}) {
        const Cells plain = field_.where([&](Position at) { return field_.is_free_plain(at); });
        if (!field_.makes(behavior) || plain.empty()) continue;
        const Position at = shuffles_.one_of(plain);
        field_.put(at, {special_block(level_, behavior, field_.color(at), (at.x + at.y) % 2 == 0)});
    }
}

bool PlainTable::shuffle() {
    const auto playable = shuffled(field_, shuffles_, seen_);
    if (playable) field_ = *playable;
    return playable.has_value();
}

bool PlainTable::shuffle_would_change() const {
    Draws draws = shuffles_;
    Seen unseen;
    const auto playable = shuffled(field_, draws, unseen);
    return playable && playable->grid != field_.grid;
}

}  // namespace match3::reference
