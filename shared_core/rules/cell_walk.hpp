#pragma once

#include <cstdint>

#include "match3/rules/cell_set.hpp"

namespace match3 {

/// Lists a set's cells in column order, as the set does, but in registers and with no branch from word to word. A step
/// takes more instructions, so this pays where the set is often empty or the loop does little.
class CellWalk {
public:
    explicit CellWalk(const CellSet& cells) : low_(word(cells, 0)), middle_(word(cells, 4)), high_(word(cells, 8)) {}

    [[nodiscard]] CellWalk begin() const { return *this; }
    [[nodiscard]] static CellSet::End end() { return {}; }

    Position operator*() const {
        const std::uint64_t past_low = low_ == 0;
        const std::uint64_t past_middle = (low_ | middle_) == 0;
        const int bit = __builtin_ctzll(low_ | (middle_ & -past_low) | (high_ & -past_middle));
        return {static_cast<int>(past_low + past_middle) << 2 | bit >> 4, bit & 15};
    }
    CellWalk& operator++() {
        high_ &= high_ - std::uint64_t{(low_ | middle_) == 0};
        middle_ &= middle_ - std::uint64_t{low_ == 0};
        low_ &= low_ - 1;
        return *this;
    }
    bool operator==(CellSet::End /*end*/) const { return (low_ | middle_ | high_) == 0; }

private:
    /// Four columns from x on. The compiler makes one load of it.
    static std::uint64_t word(const CellSet& cells, int x) {
        const auto column = [&](int i) { return std::uint64_t{cells.rows(x + i)} << 16 * i; };
        return column(0) | column(1) | column(2) | column(3);
    }

    std::uint64_t low_;
    std::uint64_t middle_;
    std::uint64_t high_;
};

}  // namespace match3
