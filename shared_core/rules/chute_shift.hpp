#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "lanes.hpp"
#include "refill.hpp"

namespace match3 {

inline bool is_ingredient(const Level& level, BlockId block) {
    return level.profile(block).behavior == Behavior::ingredient;
}

/// Drops a chute by shifting columns, where blocks fall down and fixed ones hold them up. For each gap, from the first
/// to the last, all that is free to move behind it goes one link on.
template <class Lanes>
class ChuteShift {
public:
    ChuteShift(const Level& level, Table& table, const Chute& chute)
        : level_(level), table_(table), board_(table.board), chute_(chute) {}

    [[gnu::always_inline]] void run() {
        const Chute::Link& first = chute_.links.front();
        const Chute::Link& last = chute_.links.back();
        const bool straight = last.portals == 0 && last.at.y - first.at.y == &last - &first;
        if (straight) return fill_gaps(nullptr, section_at(first.at, last.at.y));

        std::array<Section, max_cells> sections;
        Section* section = sections.data();
        for (const Chute::Link* link = &first; link <= &last; ++section) {
            const int length = straight_links(link, &last);
            *section = section_at(link->at, link->at.y + length - 1);
            fill_gaps(link == &first ? nullptr : sections.data(), *section);
            link += length;
        }
    }

private:
    /// Links that lie one below the other, with no hole or portal between them.
    struct Section {
        int x;
        int top;
        int bottom;
        // Each has a bit for each row.
        std::uint32_t gaps;
        std::uint32_t fixed;
        std::uint32_t catching;
    };

    [[nodiscard]] int straight_links(const Chute::Link* link, const Chute::Link* last) const {
        const auto [x, y] = link->at;
        int length = std::min(__builtin_ctz(~(chute_.cells.rows(x) >> y)), static_cast<int>(last - link) + 1);
        while (link[length - 1].portals != link->portals) --length;
        return length;
    }

    [[nodiscard]] Section section_at(Position top, int bottom) const {
        const int x = top.x;
        const std::uint32_t rows = (2U << bottom) - (1U << top.y);
        const std::uint32_t filled = rows & rows_set(NarrowLanes(board_, x, &Board::Column::block));
        const std::uint32_t catching = level_.spec().terrain.catching_exits ? rows & board_.exits().rows(x) : 0;
        return {x, top.y, bottom, rows & ~filled, filled & ~rows_with(board_, x, trait::falls), catching};
    }

    /// Those of the rows whose blocks stay: fixed ones, and ingredients that an exit has caught.
    [[nodiscard]] std::uint32_t held(const Section& section, std::uint32_t rows) const {
        std::uint32_t found = section.fixed & rows;
        const std::uint32_t on_exits = section.catching & rows & rows_with(board_, section.x, trait::notable);
        for (std::uint32_t rest = on_exits; rest != 0; rest &= rest - 1) {
            const int y = __builtin_ctz(rest);
            if (is_ingredient(level_, board_.block({section.x, y}))) found |= 1U << y;
        }
        return found;
    }

    /// The first row of the section that is below all of these.
    static int top_below(const Section& section, std::uint32_t stops) {
        return stops != 0 ? 32 - __builtin_clz(stops) : section.top;
    }

    /// `first` starts an array that leads up to the section, or is null if that is the chute's first.
    [[gnu::always_inline]] void fill_gaps(const Section* first, const Section& section) {
        // Nothing can reach a run of gaps that starts at one of these rows. The sum carries through each such run.
        const std::uint32_t shut = section.fixed << 1 | (first == nullptr && !chute_.fed ? 1U << section.top : 0);
        Board::Column& column = board_.column(section.x);
        for (std::uint32_t gaps = section.gaps & (section.gaps + (shut & section.gaps)); gaps != 0; gaps &= gaps - 1) {
            const int y = __builtin_ctz(gaps);
            const std::uint32_t stops = held(section, (1U << y) - 1);
            const Level::Piece& piece = stops != 0 ? nothing : first == nullptr ? draw() : pull(first, &section);
            Lanes::shift_down(column, top_below(section, stops), y, piece);
        }
    }

    /// Moves on what is free to move in the sections before `end`, and returns what leaves the last of them.
    [[gnu::always_inline]] const Level::Piece& pull(const Section* first, const Section* end) {
        const Section* section = end;
        std::uint32_t stops = 0;
        while (stops == 0 && section != first) stops = held(*--section, ~0U);
        const Level::Piece* piece = stops != 0 ? &nothing : &draw();
        for (; section != end; ++section) {
            const int top = top_below(*section, std::exchange(stops, 0));
            const int y = section->bottom;
            if (top > y) continue;
            Board::Column& column = board_.column(section->x);
            const Level::Piece leaving{column.block[y], column.counter[y], column.color_bit[y], column.traits[y]};
            Lanes::shift_down(column, top, y, *piece);
            piece = &(in_hand_ = leaving);
        }
        return *piece;
    }

    /// What enters the chute next.
    [[gnu::always_inline]] const Level::Piece& draw() {
        if (!chute_.fed) return nothing;
        if (level_.refills_by_color() && chute_.spawner < 0) return draw_plain(level_, table_, chute_.lane);
        return in_hand_ = level_.piece(next_piece(level_, table_, chute_));
    }

    static constexpr Level::Piece nothing{};

    const Level& level_;
    Table& table_;
    Board& board_;
    const Chute& chute_;
    Level::Piece in_hand_;
};

}  // namespace match3
