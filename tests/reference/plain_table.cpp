#include "tests/reference/plain_table.hpp"

#include <algorithm>
#include <utility>

#include "tests/reference/arrangements.hpp"
#include "tests/reference/specials.hpp"
#include "tests/reference/targets.hpp"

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
    for (const Profile* block : wave.cleared.blocks) {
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
      chutes_(plain_chutes(level)),
      supply_(level, seed, seen),
      shuffles_(seed, 2, 0),
      flyers_(seed, 3, 0),
      growth_(seed, 4, 0),
      generators_(seed, 6, 0),
      finale_(seed, 7, 0) {
    for (std::size_t i = 0; i < level.goal.targets.size(); ++i) {
        targets_left_[i] = static_cast<std::uint16_t>(level.goal.targets[i].count);
    }
    set_all_targets();
}

PlainWaves PlainTable::swap(Swap swap) {
    if (swap.from == swap.to) {
        ++seen_["tap"];
        return strike({swap.from});
    }
    field_.exchange(swap);
    if (field_.is_combination(swap)) return cascade({finish_wave(1, hits().from_combination(swap), {}, {})}, {});
    const Cells swapped{swap.from, swap.to};
    for (const Position at : swapped) {
        if (!field_.is_tap_special(at)) continue;
        const std::vector<Group> groups = field_.groups();
        ++seen_[groups.empty() ? "tap special swapped" : "tap special swapped into a match"];
        return cascade({finish_wave(1, hits().from_matches({at}), groups, swapped)}, {});
    }
    return cascade({}, swapped);
}

PlainWaves PlainTable::strike(const Cells& cells, std::size_t most_waves) {
    return cascade({finish_wave(1, hits().from_cells(cells), {}, {})}, {}, most_waves);
}

PlainWaves PlainTable::finale(std::uint32_t moves_left) {
    in_finale_ = true;
    ++seen_[moves_left > 50 ? "finale with many moves" : "finale"];
    for (std::uint32_t i = 0; i < std::min(moves_left, 50U); ++i)
        make_special(std::ranges::min(level_.specials), finale_);
    const auto is_ready = [&](Position at) {
        const Profile* block = field_.profile(at);
        return block != nullptr && is_special(*block) && block->layers == 0 && !field_.is_locked(at);
    };
    PlainWaves all;
    while (all.size() < 64) {
        const Cells ready = field_.where(is_ready);
        if (ready.empty()) return all;
        const PlainWaves waves = strike({std::ranges::min(ready, reads_before)}, 64 - all.size());
        all.insert(all.end(), waves.begin(), waves.end());
    }
    ++seen_["finale stops"];
    return all;
}

PlainWaves PlainTable::cascade(PlainWaves waves, const Cells& swapped, std::size_t most_waves) {
    while (waves.size() < most_waves) {
        const std::vector<Group> groups = field_.groups();
        if (groups.empty()) {
            if (field_.where([&](Position at) { return field_.is_leaving(at); }).empty()) break;
            ++seen_["wave for an ingredient alone"];
        }
        const Cells hit = hits().from_matches();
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

    PlainWave done{clear(field_, hit, groups, targets_left_, seen_)};
    done.points = points_of(done, number, seen_);

    for (const auto& [special, group] : specials) {
        Cells room;
        for (const Match& match : group) room.insert(room.end(), match.cells.begin(), match.cells.end());
        std::erase_if(room, [&](Position at) { return !holds(done.cleared.cells, at); });
        std::ranges::sort(room, reads_before);
        if (!holds(room, special.at)) ++seen_["no room for a special"];
        if (!room.empty()) field_.put(holds(room, special.at) ? special.at : room[0], special.cell);
    }
    emit(done.cleared.generators);
    if (level_.rules == 1) {
        fall_in_columns(field_, supply_, seen_);
    } else {
        fall_along_chutes(field_, chutes_, supply_, seen_);
    }
    set_all_targets();
    done.after = field_.grid;
    return done;
}

void PlainTable::emit(const std::vector<Work>& generators) {
    Cells filled;
    for (const Work& work : generators) {
        const auto is_open = [&](Position at) { return !holds(work.cells, at) && !holds(filled, at); };
        const auto is_near = [&](Position at) {
            return is_open(at) &&
                   std::ranges::any_of(field_.touching(at), [&](Position near) { return holds(work.cells, near); });
        };
        for (std::uint32_t i = 0; i < work.generator->emit_count; ++i) {
            const std::pair<std::string_view, Cells> choices[] = {
                {"emits into an empty cell",
                 field_.where([&](Position at) { return field_.is_empty(at) && is_near(at); })},
                {"emits beside itself",
                 field_.where([&](Position at) { return field_.is_free_plain(at) && is_near(at); })},
                {"emits anywhere", field_.where([&](Position at) { return field_.is_free_plain(at) && is_open(at); })}};
            const auto* choice = std::ranges::find_if(choices, [](const auto& each) { return !each.second.empty(); });
            ++seen_[choice != std::end(choices) ? choice->first : "no room to emit"];
            if (choice == std::end(choices)) continue;
            filled.push_back(generators_.one_of(choice->second));
            field_.put(filled.back(), work.generator->emits);
        }
    }
}

void PlainTable::set_all_targets() {
    const std::vector<Target>& targets = level_.goal.targets;
    for (std::size_t i = 0; i < targets.size() && !in_finale_; ++i) {
        if (!targets[i].all) continue;
        const auto left = static_cast<std::uint16_t>(left_on_board(field_, targets[i]));
        if (targets_left_[i] > 0 && left != targets_left_[i]) {
            ++seen_[left > targets_left_[i] ? "all target rises" : "all target falls"];
        }
        targets_left_[i] = left;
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
        for (const Position near : field_.touching(at)) {
            if (!field_.has(near, Behavior::growth)) continue;
            if (!field_.is_locked(near)) return field_.grid[near].block;
            ++seen_["covered growth"];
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

void PlainTable::spread_floors(const PlainWaves& waves) {
    int kind = 0;
    for (const FloorKind& floor : level_.terrain.floors) {
        ++kind;
        if (floor.spread != Spread::after_moves) continue;
        if (std::ranges::any_of(waves, [&](const PlainWave& wave) { return wave.cleared.worn.contains(kind); })) {
            ++seen_["floor held back"];
            continue;
        }
        const Cells open = field_.where([&](Position at) {
            return field_.is_bare(at) && !field_.is_permanent(at) &&
                   std::ranges::any_of(field_.touching(at),
                                       [&](Position near) { return field_.has_floor(near, kind); });
        });
        if (open.empty()) continue;
        ++seen_["floor spreads after a move"];
        Floor& taken = field_.grid[growth_.one_of(open)].floor;
        taken = floor_with(1, is_exit(taken), kind);
    }
}

void PlainTable::make_special(Behavior behavior, Draws& draws) {
    const Cells plain = field_.where([&](Position at) { return field_.is_free_plain(at); });
    if (plain.empty()) return;
    const Position at = draws.one_of(plain);
    field_.put(at, {special_block(level_, behavior, field_.color(at), (at.x + at.y) % 2 == 0)});
}

void PlainTable::give_starting_specials() {
    for (const Behavior behavior : {Behavior::line, Behavior::blast, Behavior::bomb, Behavior::flyer}) {
        if (field_.makes(behavior)) make_special(behavior, shuffles_);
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
