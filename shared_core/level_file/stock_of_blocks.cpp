#include <algorithm>

#include "match3/rules/board.hpp"
#include "stock.hpp"

namespace match3 {
namespace {

class BlockCount {
public:
    BlockCount(const Level& level, const Reach& reach, const Grid& board, const Target& target)
        : level_(level),
          spec_(level.spec()),
          reach_(reach),
          board_(board),
          target_(target),
          leading_out_{reach.leading_out(false), reach.leading_out(true)},
          supplied_(supplied_colors()) {}

    Stock take() {
        for (int i = 0; i < board_.size(); ++i) count_standing(board_.position(i));
        // Whatever else enters, there may be a moment when the board holds none.
        if (target_.all) return std::move(stock_);
        for (const Reach::Entrance& entrance : reach_.entrances()) count_entering(entrance);
        if (const auto* color = std::get_if<Color>(&target_.what)) {
            count_dealt(*color);
            // Four that match leave a special, which counts again.
            if (level_.makes_specials() && stock_.count > 0) stock_.count += (matches_ - 1) / 3;
        } else {
            count_made();
        }
        return std::move(stock_);
    }

private:
    [[nodiscard]] bool counts(BlockId block) const {
        if (block == no_block) return false;
        const Profile& profile = level_.profile(block);
        if (const auto* color = std::get_if<Color>(&target_.what)) return profile.color == *color;
        if (const auto* behavior = std::get_if<Behavior>(&target_.what)) return profile.behavior == *behavior;
        return block == std::get<BlockId>(target_.what);
    }

    [[nodiscard]] std::uint8_t dealt_colors() const { return level_.random_colors() | level_.deal_colors(); }

    /// Those of all the blocks that are dealt, drawn, listed, spawned or emitted, as bits.
    [[nodiscard]] std::uint8_t supplied_colors() const {
        std::uint8_t colors = dealt_colors();
        const auto add = [&](Cell piece) { colors |= level_.summary(piece.block).color_bit; };
        for (int i = 0; i < board_.size(); ++i) add(board_[i]);
        for (const Spawn& spawn : spec_.spawns) add(spawn.piece);
        for (const Spawner& spawner : spec_.terrain.spawners) {
            for (const Spawn& spawn : spawner.spawns) add(spawn.piece);
        }
        for (const auto& lane : spec_.refills) std::for_each(lane.begin(), lane.end(), add);
        for (const Profile& profile : spec_.profiles) add(profile.emits);
        return colors;
    }

    void count(Cell cell) {
        ++stock_.count;
        const bool has_layers = cell.block != no_block && level_.profile(cell.block).layers != 0;
        matches_ += (has_layers ? cell.counter : 1) + layers_of(cell.cover);
    }

    [[nodiscard]] bool takes_shots(const Profile& profile) const {
        return reach_.has_shots() && profile.hit_by != HitBy::matches;
    }

    [[nodiscard]] bool takes_matches(const Profile& profile) const {
        const bool has_its_color =
            profile.only_color == Color::none || (supplied_ & color_bit_of(profile.only_color)) != 0;
        return profile.hit_by != HitBy::specials && has_its_color;
    }

    /// Why no play can hit the block that stands in these cells, or make it leave. Empty if one can.
    [[nodiscard]] std::string obstacle(CellSet cells) const {
        const Cell cell = board_[cells.first()];
        const Profile& profile = level_.profile(cell.block);
        const auto it = [&] { return "the " + profile.token + " at " + places(CellSet(cells.first())); };
        if (spec_.rules != first_rules_version && cell.cover != Cover::none && !cover_is_in_reach(reach_, cells)) {
            return "no match can reach the cover over " + it();
        }
        if (profile.behavior == Behavior::ingredient) {
            if (leading_out_[profile.swaps].has(cells.first())) return {};
            return "the ingredient at " + places(cells) + " has no way down to an exit";
        }
        if (takes_shots(profile)) return {};
        if (profile.hit_by == HitBy::specials) return "only a special can hit " + it() + ", and the level has none";
        if (!takes_matches(profile)) return "no piece has the color that hits " + it();
        if (profile.swaps || profile.falls) return {};
        CellSet reached = profile.layers != 0 ? reach_.matched() | reach_.beside_matched() : reach_.matched();
        if (profile.is_large()) reached = level_.walls().beside(reach_.matched() - cells);
        if (profile.behavior == Behavior::growth && !target_.all) reached = reach_.joined_to(reached & reach_.open());
        return (cells & reached).empty() ? "no match can reach " + it() : "";
    }

    [[nodiscard]] bool may_be_dealt_as_one(Position at) const {
        const auto& cells = spec_.random_color_cells;
        if (std::find(cells.begin(), cells.end(), at) == cells.end()) return false;
        const auto* color = std::get_if<Color>(&target_.what);
        const auto* block = std::get_if<BlockId>(&target_.what);
        if (color == nullptr && block == nullptr) return false;
        return (dealt_colors() & (color != nullptr ? color_bit_of(*color) : level_.summary(*block).color_bit)) != 0;
    }

    void count_standing(Position at) {
        const Cell cell = board_[at];
        if (cell.block == no_block) return;
        if (may_be_dealt_as_one(at)) return count(cell);
        const Profile& profile = level_.profile(cell.block);
        const bool emits_some = !target_.all && counts(profile.emits.block);
        if (!counts(cell.block) && !emits_some) return;
        const CellSet cells = footprint_at(level_, board_, at);
        if (cells.first() != at) return;

        const bool lasts = profile.indestructible || profile.endless;
        if (lasts && target_.all) {
            stock_.lost.push_back({cells, 1, "nothing removes the " + profile.token + " at " + places(CellSet(at))});
        }
        if (lasts && !emits_some) return;
        if (std::string cause = obstacle(cells); !cause.empty()) {
            stock_.lost.push_back({cells, emits_some ? max_target_count : 1, std::move(cause)});
            return;
        }
        if (counts(cell.block) && !lasts) count(cell);
        if (emits_some) count_emitted(cell);
        if (profile.behavior == Behavior::growth) stock_.endless = true;
    }

    void count_emitted(Cell generator) {
        const Profile& profile = level_.profile(generator.block);
        if (!profile.delivers && !can_be_cleared(level_.profile(profile.emits.block), reach_.open())) {
            stock_.enters_in_vain = true;
            return;
        }
        if (profile.endless) stock_.endless = true;
        for (std::uint32_t i = 0; i < generator.counter * profile.emit_count; ++i) count(profile.emits);
    }

    /// Of a falling block that may start in any of these cells.
    [[nodiscard]] bool can_be_cleared(const Profile& profile, CellSet starts) const {
        if (profile.behavior == Behavior::ingredient) return !(leading_out_[profile.swaps] & starts).empty();
        return !profile.indestructible && !profile.endless && (takes_shots(profile) || takes_matches(profile));
    }

    void count_entering(const Reach::Entrance& entrance) {
        const auto serves = [&](Cell piece) {
            const Profile& profile = level_.profile(piece.block);
            if (counts(profile.emits.block)) stock_.endless = true;
            if (!counts(piece.block)) return false;
            const bool is_of_use = can_be_cleared(profile, CellSet(entrance.at));
            stock_.enters_in_vain = stock_.enters_in_vain || !is_of_use;
            return is_of_use;
        };
        bool brings_the_levels = true;
        if (entrance.chute->spawner >= 0) {
            for (const Spawn& spawn : spec_.terrain.spawners[entrance.chute->spawner].spawns) {
                stock_.endless = serves(spawn.piece) || stock_.endless;
                brings_the_levels = brings_the_levels && spawn.most != 0;
            }
        }
        for (const Spawn& spawn : spec_.spawns)
            stock_.endless = (brings_the_levels && serves(spawn.piece)) || stock_.endless;
        if (spec_.refills.empty()) return;
        for (const Cell piece : spec_.refills[entrance.chute->lane]) {
            if (serves(piece)) count(piece);
        }
    }

    /// Counts the plain pieces that the deal, a shuffle or a random refill may give the color.
    void count_dealt(Color color) {
        if ((dealt_colors() & color_bit_of(color)) == 0) return;
        const bool is_random = (level_.random_colors() & color_bit_of(color)) != 0;
        const bool has_generator = std::any_of(spec_.profiles.begin(), spec_.profiles.end(),
                                               [](const Profile& each) { return each.is_generator(); });
        // Version 1 has always let a level load in which no piece can enter.
        const bool gets_pieces = !reach_.entrances().empty() || has_generator || spec_.rules == first_rules_version;
        if (is_random && gets_pieces) stock_.endless = true;
        for (const Position at : reach_.open()) {
            const Cell cell = board_[at];
            const bool is_recolored =
                is_random && cell.block != no_block && level_.profile(cell.block).plain && !counts(cell.block);
            if (cell.block == no_block || is_recolored) count(cell);
        }
    }

    void count_made() {
        const std::pair<Made, Behavior> kinds[] = {{Made::row_line, Behavior::line},
                                                   {Made::column_line, Behavior::line},
                                                   {Made::blast, Behavior::blast},
                                                   {Made::bomb, Behavior::bomb},
                                                   {Made::flyer, Behavior::flyer}};
        for (const Profile& matched : spec_.profiles) {
            if ((supplied_ & color_bit_of(matched.color)) == 0) continue;
            if ((dealt_colors() & color_bit_of(matched.color)) != 0 && counts(level_.plain(matched.color)))
                stock_.endless = true;
            for (const auto& [kind, behavior] : kinds) {
                if (level_.makes(behavior) && counts(level_.special(kind, matched.color))) stock_.endless = true;
            }
        }
    }

    const Level& level_;
    const LevelSpec& spec_;
    const Reach& reach_;
    const Grid& board_;
    const Target& target_;
    /// For a block that cannot be swapped, and for one that can.
    std::array<CellSet, 2> leading_out_;
    std::uint8_t supplied_;
    Stock stock_;
    /// How often the blocks counted can be matched: a cover or a layer lets one take part again.
    std::uint32_t matches_ = 0;
};

}  // namespace

Stock stock_of_blocks(const Level& level, const Reach& reach, const Grid& board, const Target& target) {
    return BlockCount(level, reach, board, target).take();
}

}  // namespace match3
