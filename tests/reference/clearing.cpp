#include "tests/reference/clearing.hpp"

#include <algorithm>

#include "tests/reference/targets.hpp"

namespace match3::reference {
namespace {

Cells cells_of(const Group& group) {
    Cells cells;
    for (const Match& match : group) cells.insert(cells.end(), match.cells.begin(), match.cells.end());
    return cells;
}

class Clearing {
public:
    Clearing(Field& field, const Cells& hit, const std::vector<Group>& groups, TargetCounts& targets_left, Seen& seen)
        : field_(field), before_(field), hit_(hit), groups_(groups), targets_left_(targets_left), seen_(seen) {}

    Cleared run() {
        for (const Position at : field_.reading_order()) {
            if (before_.is_leaving(at)) {
                ++seen_["ingredient leaves"];
                clear(at);
            } else if (holds(hit_, at)) {
                take_hit(at);
            }
        }
        for (const Position at : field_.column_order()) {
            if (holds(hit_, at) && before_.profile(at) != nullptr && !before_.is_locked(at)) work(at);
        }
        int kind = 0;
        for (const FloorKind& floor : field_.level->terrain.floors) {
            ++kind;
            if (floor.spread == Spread::with_matches) carry(kind);
        }
        for (int found = buried_treasures(before_) - buried_treasures(field_); found > 0; --found) {
            count("treasure collected",
                  [](auto& target) { return std::holds_alternative<Target::Treasures>(target.what); });
        }
        return done_;
    }

private:
    void take_hit(Position at) {
        if (before_.is_empty(at)) {
            if (before_.wears(at)) ++seen_["bare jelly hit"];
            return rub(at);
        }
        if (before_.is_locked(at)) return thin_cover(at);
        const Profile& block = *before_.profile(at);
        if (block.endless) {
            ++seen_["endless generator"];
        } else if (block.layers > 0 && before_.grid[at].counter > 1) {
            ++seen_[before_.footprint(at).size() > 1 ? "large block loses a layer" : "layer lost"];
            --field_.grid[at].counter;
        } else {
            clear(at);
        }
    }

    void thin_cover(Position at) {
        const Cover cover = before_.grid[at].cover;
        field_.grid[at].cover = cover_with(layers_of(cover) - 1, kind_of(cover));
        const Profile& block = *before_.profile(at);
        if (before_.is_hidden(at)) ++seen_["hiding cover hit"];
        if (before_.footprint(at).size() > 1) ++seen_["large block's cover hit"];
        if (block.indestructible) ++seen_["cover over a stone hit"];
        if (block.behavior == Behavior::ingredient) ++seen_["cover over an ingredient hit"];
        ++seen_[layers_of(cover) > 1 ? "cover thinned" : is_special(block) ? "special unlocked" : "lock opened"];
        if (layers_of(cover) > 1) return;
        count("cover collected", [&](const Target& target) {
            const auto* covers = std::get_if<Target::Covers>(&target.what);
            return covers != nullptr && has_kind(covers->kinds, kind_of(cover));
        });
    }

    void clear(Position at) {
        const Profile* block = before_.profile(at);
        done_.cells.push_back(at);
        field_.take(at);
        if (before_.wears(at)) ++seen_[block->layers > 0 ? "layers shield jelly" : "jelly thinned"];
        if (block->layers == 0) rub(at);
        const Cells footprint = before_.footprint(at);
        if (footprint[0] != at) return;
        if (footprint.size() > 1) ++seen_["large block cleared"];
        done_.blocks.push_back(block);
        count_block(before_.grid[at].block);
    }

    /// What takes a layer of jelly.
    void rub(Position at) {
        rubbed_.push_back(at);
        if (!before_.wears(at)) return;
        const Floor floor = before_.grid[at].floor;
        field_.grid[at].floor = floor_with(layers_of(floor) - 1, is_exit(floor), kind_of(floor));
        done_.worn.insert(kind_of(floor));
        if (layers_of(floor) == 1) count_floor("floor collected", kind_of(floor));
        if (kind_of(floor) != 0) return;
        count("jelly collected", [](auto& target) { return std::holds_alternative<Target::Jelly>(target.what); });
    }

    void carry(int kind) {
        const auto has_it = [&](Position at) { return before_.has_floor(at, kind); };
        Cells carrying = before_.where(has_it);
        Cells matched;
        for (const Group& group : groups_) {
            const Cells cells = cells_of(group);
            matched.insert(matched.end(), cells.begin(), cells.end());
            if (std::ranges::any_of(cells, has_it)) carrying.insert(carrying.end(), cells.begin(), cells.end());
        }
        const bool by_a_special = std::ranges::any_of(hit_, [&](Position at) {
            return before_.profile(at) != nullptr && is_special(*before_.profile(at)) && !before_.is_locked(at) &&
                   holds(carrying, at);
        });
        for (const Position at : rubbed_) {
            if (!holds(carrying, at) && !(by_a_special && holds(hit_, at) && !holds(matched, at))) continue;
            if (!before_.is_bare(at) || !field_.is_bare(at)) continue;
            ++seen_[holds(carrying, at) ? "match spreads a floor" : "special spreads a floor"];
            field_.grid[at].floor = floor_with(1, is_exit(field_.grid[at].floor), kind);
            count_floor("spread floor collected", kind);
        }
    }

    void work(Position at) {
        const Profile* block = before_.profile(at);
        if (block->emit_count == 0 || before_.footprint(at)[0] != at) return;
        if (!block->delivers) return done_.generators.push_back({block, before_.footprint(at)});
        const TargetCounts before = targets_left_;
        for (std::uint32_t i = 0; i < block->emit_count; ++i) count_block(block->emits.block);
        if (before != targets_left_) ++seen_["generator delivers"];
    }

    void count_block(BlockId block) {
        const std::array rules{"color collected", "block collected", "behavior collected"};
        for (std::size_t sort = 0; sort < rules.size(); ++sort) {
            count(rules[sort], [&](const Target& target) {
                return target.what.index() == sort && counts_for(*field_.level, block, target);
            });
        }
    }

    void count_floor(std::string_view rule, int kind) {
        count(rule, [&](const Target& target) {
            const auto* floors = std::get_if<Target::Floors>(&target.what);
            return floors != nullptr && has_kind(floors->kinds, kind);
        });
    }

    template <class Test>
    void count(std::string_view rule, Test counts) {
        const std::vector<Target>& targets = field_.level->goal.targets;
        for (std::size_t i = 0; i < targets.size(); ++i) {
            if (targets[i].all || targets_left_[i] == 0 || !counts(targets[i])) continue;
            ++seen_[rule];
            --targets_left_[i];
        }
    }

    Field& field_;
    const Field before_;
    const Cells& hit_;
    const std::vector<Group>& groups_;
    TargetCounts& targets_left_;
    Seen& seen_;
    /// The cells that would have lost a layer of jelly.
    Cells rubbed_;
    Cleared done_;
};

}  // namespace

Cleared clear(Field& field, const Cells& hit, const std::vector<Group>& groups, TargetCounts& targets_left,
              Seen& seen) {
    return Clearing(field, hit, groups, targets_left, seen).run();
}

}  // namespace match3::reference
