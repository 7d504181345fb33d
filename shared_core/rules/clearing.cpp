#include "clearing.hpp"

#include <algorithm>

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
        // These two look at the board before any cover comes off.
        const CellSet leaving = arrived(level_, board_);
        const Carried carried = carry_floors();

        const CellSet cleared = take_hits(layered) | leaving;
        if (!board_.floored().any().empty()) {
            const CellSet exposed = (cleared - layered) | empty_hits();
            lay_floors(carried, exposed - board_.floored().any());
            wear_floors(exposed & board_.wearing());
        }
        harvest_.blocks = board_.once_each(level_, cleared);
        collect(level_, board_, harvest_, targets_left, wave_);
        return {cleared, harvest_.blocks, harvest_.generators, take_effects()};
    }

private:
    /// The kinds of floor that spread with matches and are under a hit, each with the cells that carry it.
    struct Carried {
        unsigned kinds = 0;
        std::array<CellSet, max_kinds + 1> cells;
    };

    [[nodiscard]] CellSet empty_hits() const {
        const CellSet others = hits_.cells - hits_.blocks;
        return others.empty() ? others : others & board_.empty_cells();
    }

    /// Takes a layer from each cover that is hit, and from each block that has more than one. Returns the other blocks.
    CellSet take_hits(CellSet layered) {
        CellSet cleared = hits_.blocks;
        for (const Position at : hits_.blocks&(board_.locks() | layered)) {
            Cell cell = board_.cell(at);
            if (cell.cover != Cover::none) {
                if (board_.thin_cover(level_, at)) ++harvest_.covers[kind_of(cell.cover)];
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

    [[nodiscard]] Carried carry_floors() const {
        Carried carried;
        if (!hits_.cells.meets(board_.floored().any() - board_.wearing())) return carried;
        for (unsigned rest = level_.floors_that_spread(Spread::with_matches); rest != 0; rest &= rest - 1) {
            const int kind = __builtin_ctz(rest);
            CellSet cells = hits_.cells & board_.floored().of(static_cast<std::uint8_t>(1U << kind));
            if (cells.meets(hits_.matched) && !(hits_.matched - cells).empty()) {
                cells |= groups_at(find_matches(level_, board_), cells & hits_.matched);
            }
            if (cells.meets(board_.with_trait(trait::special))) cells |= hits_.cells - hits_.matched;
            carried.kinds |= 1U << kind;
            carried.cells[kind] = cells;
        }
        return carried;
    }

    void lay_floors(const Carried& carried, CellSet bare) {
        for (unsigned rest = carried.kinds; rest != 0; rest &= rest - 1) {
            const int kind = __builtin_ctz(rest);
            for (const Position at : carried.cells[kind] & bare) {
                board_.lay_floor(level_, at, kind);
                ++harvest_.floors[kind];
                show_floor(at);
            }
            bare = bare - carried.cells[kind];
        }
    }

    void wear_floors(CellSet cells) {
        CellSet uncovered;
        for (const Position at : cells) {
            const int kind = kind_of(board_.cell(at).floor);
            cascade_.worn_floors |= static_cast<std::uint8_t>(1U << kind);
            harvest_.jelly += int{kind == 0};
            if (board_.thin_floor(at)) {
                ++harvest_.floors[kind];
                if (level_.spec().terrain.spread_of(kind) == Spread::never) uncovered.add(at);
            }
            show_floor(at);
        }
        if (!uncovered.empty() && !level_.treasures().empty()) find_treasures(uncovered);
    }

    void find_treasures(CellSet uncovered) {
        const CellSet burying = board_.floored().of(level_.floors_that_spread(Spread::never));
        for (std::size_t i = 0; i < level_.treasures().size(); ++i) {
            const CellSet cells = level_.treasures()[i];
            if (!cells.meets(uncovered) || cells.meets(burying)) continue;
            ++harvest_.treasures;
            if (wave_ != nullptr) wave_->found.push_back(static_cast<std::uint32_t>(i));
        }
    }

    /// A mirror has removed the cell's block by then.
    void show_floor(Position at) {
        if (wave_ != nullptr) wave_->changed.push_back({at, Cell{.floor = board_.cell(at).floor}});
    }

    /// Returns the multiplier of the wave's points.
    std::uint32_t take_effects() {
        std::uint32_t multiplier = 1;
        if (!level_.uses(trait::notable)) return multiplier;
        for (const Position at : harvest_.blocks& board_.with_trait(trait::notable)) {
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

Cleared clear(const Level& level, Board& board, const Hits& hits, TargetCounts& targets_left, Cascade& cascade,
              Wave* wave) {
    return Clearing(level, board, hits, cascade, wave).run(targets_left);
}

}  // namespace match3
