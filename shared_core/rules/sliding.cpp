#include "sliding.hpp"

#include <optional>
#include <utility>

#include "refill.hpp"

namespace match3 {
namespace {

/// Follows each block through a fall, to say in the end where it went. Without a wave it does nothing.
class Trail {
public:
    explicit Trail(Wave* wave) : wave_(wave) {
        if (wave_ != nullptr) traveler_at_.assign(max_cells, nobody);
    }

    void move(Position from, Position to) {
        if (wave_ == nullptr) return;
        int traveler = std::exchange(traveler_at_[index(from)], nobody);
        if (traveler == nobody) traveler = add({from});
        traveler_at_[index(to)] = traveler;
        travelers_[traveler].now = to;
        if (from.x != to.x) slides_.push_back({traveler, {from, to}});
    }

    void enter(Position at) {
        if (wave_ != nullptr) traveler_at_[index(at)] = add({.now = at});
    }

    void record(const Board& board) const {
        for (const auto& [start, now] : travelers_) {
            if (start) wave_->moved.push_back({*start, now});
            if (!start) wave_->entered.push_back({now, board.cell(now)});
        }
        for (const auto& [traveler, step] : slides_) wave_->slides.push_back({travelers_[traveler].now, step});
    }

private:
    struct Traveler {
        /// Nothing for a new piece.
        std::optional<Position> start;
        Position now;
    };

    static constexpr int nobody = -1;
    static int index(Position at) { return at.y * max_board_side + at.x; }

    int add(Traveler traveler) {
        travelers_.push_back(traveler);
        return static_cast<int>(travelers_.size()) - 1;
    }

    Wave* wave_;
    std::vector<int> traveler_at_;
    std::vector<Traveler> travelers_;
    std::vector<std::pair<int, Movement>> slides_;
};

class Fall {
public:
    Fall(const Level& level, Table& table, Wave* wave)
        : level_(level), table_(table), board_(table.board), trail_(wave) {}

    // Each slide takes a block lower, and no more pieces can enter than there are cells, so this ends.
    void run() {
        for (int x = 0; x < board_.width(); ++x) drop(x);
        for (bool left_first = true;; left_first = !left_first) {
            const CellSet waiting_to_leave = board_.with_behavior(level_, Behavior::ingredient) & board_.exits();
            const CellSet beneath_loose = (board_.with_trait(trait::falls) - waiting_to_leave).down();
            const CellSet fed_from_left = board_.empty_cells() & beneath_loose.right();
            const CellSet fed_from_right = board_.empty_cells() & beneath_loose.left();
            if ((fed_from_left | fed_from_right).empty()) break;
            const Position to = (fed_from_left | fed_from_right).first_in_reading_order();
            const bool from_left = fed_from_left.has(to) && (left_first || !fed_from_right.has(to));
            const Position from{from_left ? to.x - 1 : to.x + 1, to.y - 1};
            move(from, to);
            drop(to.x);
            drop(from.x);
        }
        trail_.record(board_);
    }

private:
    /// Settles a column straight down, past holes, and fills what lies above its first fixed block.
    void drop(int x) {
        // The empty cells since the last fixed block, from the lowest up.
        std::array<int, max_board_side> gaps{};
        int first = 0;
        int last = 0;
        for (Position at{x, board_.height() - 1}; at.y >= 0; --at.y) {
            if (board_.holes().has(at)) continue;
            if (board_.block(at) != no_block && !board_.is(at, trait::falls)) first = last;
            if (board_.is(at, trait::falls) && first < last) move(at, {x, gaps[first++]});
            if (board_.block(at) == no_block) gaps[last++] = at.y;
        }
        for (; first < last; ++first) {
            board_.put(level_, {x, gaps[first]}, next_piece(level_, table_, x));
            trail_.enter({x, gaps[first]});
        }
    }

    void move(Position from, Position to) {
        board_.put(level_, to, board_.cell(from));
        board_.put(level_, from, {});
        trail_.move(from, to);
    }

    const Level& level_;
    Table& table_;
    Board& board_;
    Trail trail_;
};

}  // namespace

void fall_and_slide(const Level& level, Table& table, Wave* wave) {
    Fall(level, table, wave).run();
}

}  // namespace match3
