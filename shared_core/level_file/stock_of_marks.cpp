#include "stock.hpp"

namespace match3 {
namespace {

bool is_among(std::uint8_t kinds, int kind) {
    return (kinds >> kind & 1) != 0;
}

class MarkCount {
public:
    MarkCount(const Level& level, const Reach& reach, const Grid& board)
        : level_(level), terrain_(level.spec().terrain), reach_(reach), board_(board) {
        rubbed_ = reach.has_shots() ? reach.open() : reach.matched();
        for (const Position at : reach.open()) {
            // An ingredient that leaves takes a layer with it.
            if (level.has(Behavior::ingredient) && is_exit(board[at].floor)) rubbed_.add(at);
            // Rules version 1 has always let such a level load.
            const bool has_layers = board[at].block != no_block && level.profile(board[at].block).layers != 0;
            if (level.spec().rules == first_rules_version && has_layers && reach.beside_matched().has(at))
                rubbed_.add(at);
        }
    }

    void count_jelly() {
        for (const Position at : with_floor(0)) wear(at, layers_of(board_[at].floor));
    }

    void count_floors(std::uint8_t kinds) {
        for (int kind = 0; kind <= std::ssize(terrain_.floors); ++kind) {
            if (!is_among(kinds, kind)) continue;
            if (terrain_.spread_of(kind) == Spread::with_matches) {
                count_spreading(kind);
                continue;
            }
            for (const Position at : with_floor(kind)) wear(at, 1);
            if (terrain_.spread_of(kind) == Spread::after_moves && !with_floor(kind).empty()) stock.endless = true;
        }
    }

    void count_covers(std::uint8_t kinds) {
        for (int i = 0; i < board_.size(); ++i) {
            const Cover cover = board_[i].cover;
            if (cover == Cover::none || !is_among(kinds, kind_of(cover))) continue;
            const CellSet cell(board_.position(i));
            if (cover_is_in_reach(reach_, footprint_at(level_, board_, board_.position(i)))) {
                ++stock.count;
            } else {
                const std::string what = kind_of(cover) == 0 ? "lock" : terrain_.covers[kind_of(cover) - 1].token;
                stock.lost.push_back({cell, 1, "no match can reach the " + what + " at " + places(cell)});
            }
        }
    }

    void count_treasures() {
        const CellSet burying = with_spread(Spread::never);
        for (const Treasure& treasure : terrain_.treasures) {
            const CellSet buried = CellSet(treasure.top_left, treasure.bottom_right) & burying;
            const CellSet for_good = buried - rubbed_;
            if (for_good.empty()) {
                stock.count += buried.empty() ? 0 : 1;
            } else {
                stock.lost.push_back({for_good, 1, "nothing can uncover the treasure at " + places(for_good)});
            }
        }
    }

    Stock stock;

private:
    [[nodiscard]] CellSet with_floor(int kind) const {
        CellSet cells;
        for (int i = 0; i < board_.size(); ++i) {
            if (layers_of(board_[i].floor) != 0 && kind_of(board_[i].floor) == kind) cells.add(board_.position(i));
        }
        return cells;
    }

    [[nodiscard]] CellSet with_spread(Spread spread) const {
        CellSet cells;
        for (int kind = 0; kind <= std::ssize(terrain_.floors); ++kind) {
            if (terrain_.spread_of(kind) == spread) cells |= with_floor(kind);
        }
        return cells;
    }

    void wear(Position at, std::uint32_t worth) {
        const int kind = kind_of(board_[at].floor);
        const CellSet cell(at);
        const auto it = [&] {
            return "the " + (kind == 0 ? "jelly" : terrain_.floors[kind - 1].token) + " at " + places(cell);
        };
        if (rubbed_.has(at)) {
            stock.count += worth;
        } else if (reach_.open().has(at)) {
            stock.lost.push_back({cell, worth, "no match can reach " + it()});
        } else {
            stock.lost.push_back({cell, worth, it() + " is under a block that nothing removes"});
        }
    }

    void count_spreading(int kind) {
        const CellSet free = reach_.open() - with_spread(Spread::with_matches);
        CellSet spread = with_floor(kind) & rubbed_;
        for (CellSet before; spread != before;) {
            before = spread;
            // Matches go through walls, and over floors of any kind.
            spread |= (reach_.has_shots() ? rubbed_ : spread.beside()) & rubbed_;
        }
        stock.count += (free & spread).count();

        // Another floor that spreads may take a cell that this one cannot.
        const bool has_rival = with_spread(Spread::with_matches) != with_floor(kind);
        const CellSet missed = free - spread;
        if (has_rival || missed.empty()) return;
        const std::string& token = terrain_.floors[kind - 1].token;
        stock.lost.push_back({missed, static_cast<std::uint32_t>(missed.count()),
                              "no match can spread the " + token + " to " + places(missed)});
    }

    const Level& level_;
    const Terrain& terrain_;
    const Reach& reach_;
    const Grid& board_;
    /// The cells whose floors can lose a layer.
    CellSet rubbed_;
};

}  // namespace

bool cover_is_in_reach(const Reach& reach, CellSet cells) {
    return reach.has_shots() || !(cells & (reach.matched() | reach.beside_matched())).empty();
}

CellSet footprint_at(const Level& level, const Grid& board, Position at) {
    for (const Level::Footprint& footprint : level.footprints()) {
        if (footprint.cells.has(at) && board[at].block == footprint.block) return footprint.cells;
    }
    return CellSet(at);
}

Stock stock_of_marks(const Level& level, const Reach& reach, const Grid& board, const Target& target) {
    MarkCount count(level, reach, board);
    if (std::holds_alternative<Target::Jelly>(target.what)) count.count_jelly();
    if (const auto* floors = std::get_if<Target::Floors>(&target.what)) count.count_floors(floors->kinds);
    if (const auto* covers = std::get_if<Target::Covers>(&target.what)) count.count_covers(covers->kinds);
    if (std::holds_alternative<Target::Treasures>(target.what)) count.count_treasures();
    return std::move(count.stock);
}

}  // namespace match3
