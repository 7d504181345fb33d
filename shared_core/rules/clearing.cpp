#include "clearing.hpp"

#include <algorithm>

#include "cell_walk.hpp"
#include "lanes.hpp"
#include "matches.hpp"
#include "targets.hpp"

namespace match3 {
namespace {

class Clearing {
public:
    Clearing(const Level& level, Board& board, const Hits& hits, Cascade& cascade, Wave* wave)
        : level_(level), board_(board), hits_(hits), cascade_(cascade), wave_(wave) {}

    Cleared run(TargetCounts& targets_left) {
        const CellSet layered = board_.with_trait(trait::layered);
        const CellSet leaving = arrived(level_, board_);
        // A floor lies open where a block without layers goes, and where there is none.
        const CellSet exposed = (hits_.blocks - layered - board_.locks()) | leaving | empty_hits();
        const CellSet worn = exposed & board_.wearing();
        // Before any cover comes off, which could make more matches.
        const CellSet laid = spread_floors(exposed - board_.floored().any());
        const CellSet cleared = take_hits(layered) | leaving;
        if (!(worn | laid).empty()) {
            harvest_.changed = std::max(harvest_.changed, Changed::floors);
            wear_floors(worn);
            show_floors(worn | laid);
        }
        const std::uint32_t points = take_blocks(board_.once_each(level_, cleared));
        collect(level_, board_, harvest_, targets_left, wave_);
        return {cleared, harvest_.generators, points, harvest_.changed};
    }

private:
    [[nodiscard]] CellSet empty_hits() const {
        const CellSet others = hits_.cells - hits_.blocks;
        return others.empty() ? others : others & board_.empty_cells();
    }

    /// Takes a layer from each cover that is hit, and from each block that has more than one. Returns the other blocks.
    CellSet take_hits(CellSet layered) {
        CellSet cleared = hits_.blocks;
        for (const Position at : CellWalk(hits_.blocks & (board_.locks() | layered))) {
            Cell cell = board_.cell(at);
            if (cell.cover != Cover::none) {
                if (board_.thin_cover(level_, at)) {
                    ++harvest_.covers[kind_of(cell.cover)];
                    harvest_.changed = Changed::anything;
                }
            } else {
                const Profile& profile = level_.profile(cell.block);
                if (profile.is_generator()) harvest_.generators.add(at);
                if (profile.endless) cleared.remove(at);
                // An endless block has one layer.
                if (--cell.counter == 0) continue;
                board_.put(level_, at, cell);
            }
            cleared.remove(at);
            if (wave_ != nullptr) wave_->changed.push_back({at, board_.cell(at)});
        }
        if (!harvest_.generators.empty()) harvest_.generators = board_.once_each(level_, harvest_.generators);
        return cleared;
    }

    /// Lays the floors that spread with matches on those of the bare cells that carry them, and returns these.
    CellSet spread_floors(CellSet bare) {
        CellSet laid;
        const CellSet sources = (hits_.cells & board_.floored().any()) - board_.wearing();
        if (sources.empty() || bare.empty()) return laid;
        for (unsigned rest = level_.floors_that_spread(Spread::with_matches); rest != 0; rest &= rest - 1) {
            const int kind = __builtin_ctz(rest);
            CellSet carrying = sources & board_.floored().of(static_cast<std::uint8_t>(1U << kind));
            if (carrying.meets(hits_.matched) && !(hits_.matched - carrying).empty()) {
                const bool one_group = hits_.matched.count() == 3;
                carrying |=
                    one_group ? hits_.matched : groups_at(find_matches(level_, board_), carrying & hits_.matched);
            }
            if (carrying.meets(board_.with_trait(trait::special))) carrying |= hits_.cells - hits_.matched;
            for (const Position at : CellWalk((carrying & bare) - laid)) {
                board_.lay_floor(level_, at, kind);
                ++harvest_.floors[kind];
            }
            laid |= carrying & bare;
        }
        return laid;
    }

    void wear_floors(CellSet cells) {
        CellSet uncovered;
        for (const Position at : CellWalk(cells)) {
            const int kind = kind_of(board_.cell(at).floor);
            cascade_.worn_floors |= static_cast<std::uint8_t>(1U << kind);
            harvest_.jelly += int{kind == 0};
            if (board_.thin_floor(at)) {
                ++harvest_.floors[kind];
                if (level_.spec().terrain.spread_of(kind) == Spread::never) uncovered.add(at);
            }
        }
        if (!uncovered.empty() && !level_.treasures().empty()) find_treasures(uncovered);
    }

    void find_treasures(CellSet uncovered) {
        const CellSet burying = board_.floored().of(level_.floors_that_spread(Spread::never));
        for (std::size_t i = 0; i < level_.treasures().size(); ++i) {
            const CellSet cells = level_.treasures()[i];
            if (!cells.meets(uncovered) || cells.meets(burying)) continue;
            ++harvest_.treasures;
            harvest_.changed = Changed::anything;
            if (wave_ != nullptr) wave_->found.push_back(static_cast<std::uint32_t>(i));
        }
    }

    /// A mirror has removed the cells' blocks by then.
    void show_floors(CellSet cells) {
        if (wave_ == nullptr) return;
        for (const Position at : CellWalk(cells)) wave_->changed.push_back({at, Cell{.floor = board_.cell(at).floor}});
    }

    /// Takes one cell of each cleared block, and returns their points.
    std::uint32_t take_blocks(CellSet blocks) {
        std::uint32_t points = 0;
        unsigned traits = 0;
        for (const Position at : CellWalk(blocks)) {
            const BlockId block = board_.block(at);
            points += level_.summary(block).points;
            traits |= level_.summary(block).traits;
            harvest_.blocks.add(level_.targets_of(block));
        }
        return (traits & trait::notable) != 0 ? points * take_effects(blocks) : points;
    }

    /// Returns the multiplier of the wave's points.
    std::uint32_t take_effects(CellSet blocks) {
        std::uint32_t multiplier = 1;
        for (const Position at : CellWalk(blocks & board_.with_trait(trait::notable))) {
            const Profile& profile = level_.profile(board_.block(at));
            if (profile.multiplier != 0) multiplier = std::min(multiplier * profile.multiplier, max_wave_multiplier);
            cascade_.gains.moves += profile.extra_moves;
            cascade_.gains.seconds += profile.extra_seconds;
            cascade_.gains.attack += profile.attack;
            cascade_.cleared_growth = cascade_.cleared_growth || profile.behavior == Behavior::growth;
        }
        return multiplier;
    }

    const Level& level_;
    Board& board_;
    const Hits& hits_;
    Cascade& cascade_;
    Wave* wave_;
    Harvest harvest_;
};

}  // namespace

[[gnu::noinline]] Cleared clear(const Level& level, Board& board, const Hits& hits, TargetCounts& targets_left,
                                Cascade& cascade, Wave* wave) {
    return with_best_lanes([&](const auto&) { return Clearing(level, board, hits, cascade, wave).run(targets_left); });
}

}  // namespace match3
