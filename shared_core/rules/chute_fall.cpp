#include "chute_fall.hpp"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "cell_walk.hpp"
#include "chute_shift.hpp"
#include "lanes.hpp"
#include "refill.hpp"

namespace match3 {
namespace {

/// Follows each block through a fall, to say in the end where it went.
class Trail {
public:
    Trail() { traveler_at_.fill(nobody); }

    /// Along a chute, from one link to a later one.
    void travel(const Chute::Link* from, const Chute::Link* to) { follow(lift(from->at), from, to); }

    void enter(const Chute::Link* from, const Chute::Link* to) { follow(add({from->at, {}, true}), from, to); }

    void slide(Movement step) {
        const int traveler = lift(step.from);
        steps_.emplace_back(traveler, step);
        set_down(traveler, step.to);
    }

    void record(const Board& board, bool with_sources, Wave& wave) const {
        for (const auto& [start, now, is_new] : travelers_) {
            if (!is_new) wave.moved.push_back({start, now});
            if (is_new) wave.entered.push_back({now, board.cell(now)});
            if (is_new && with_sources) wave.sources.push_back(start);
        }
        for (const auto& [traveler, step] : steps_) wave.slides.push_back({travelers_[traveler].now, step});
    }

private:
    struct Traveler {
        Position start;
        Position now;
        bool is_new = false;
    };

    static constexpr int nobody = -1;
    static int index(Position at) { return at.y * max_board_side + at.x; }

    int add(Traveler traveler) {
        travelers_.push_back(traveler);
        return static_cast<int>(travelers_.size()) - 1;
    }

    int lift(Position from) {
        const int traveler = std::exchange(traveler_at_[index(from)], nobody);
        return traveler != nobody ? traveler : add({from, from});
    }

    void set_down(int traveler, Position at) {
        traveler_at_[index(at)] = traveler;
        travelers_[traveler].now = at;
    }

    void follow(int traveler, const Chute::Link* link, const Chute::Link* to) {
        for (; link->portals != to->portals; ++link) {
            if (link->portals != link[1].portals) steps_.push_back({traveler, {link->at, link[1].at}});
        }
        set_down(traveler, to->at);
    }

    std::array<int, max_cells> traveler_at_;
    std::vector<Traveler> travelers_;
    std::vector<std::pair<int, Movement>> steps_;
};

/// The empty links of a chute that a block can reach, from the furthest to the nearest. They are kept outside, so that
/// this fits in registers.
class Gaps {
public:
    using Room = std::array<const Chute::Link*, max_cells>;

    explicit Gaps(Room& room) : first_(room.data()), last_(first_) {}

    [[nodiscard]] bool empty() const { return first_ == last_; }
    void clear() { first_ = last_; }
    void add_nearest(const Chute::Link* link) { *last_++ = link; }
    const Chute::Link* take_furthest() { return *first_++; }

    /// Takes the nearest one that is an exit, or else the furthest. With `cuts_off`, those beyond it are given up.
    const Chute::Link* take_exit(CellSet exits, bool cuts_off) {
        const Chute::Link** place = last_ - 1;
        while (place != first_ && !exits.has((*place)->at)) --place;
        const Chute::Link* taken = *place;
        if (cuts_off) first_ = place;
        std::copy_backward(first_, place, place + 1);
        ++first_;
        return taken;
    }

private:
    const Chute::Link** first_;
    const Chute::Link** last_;
};

class Fall {
public:
    /// `trail` may be null.
    Fall(const Level& level, Table& table, Trail* trail)
        : level_(level),
          table_(table),
          board_(table.board),
          terrain_(level.spec().terrain),
          slides_(level.spec().gravity == Gravity::slide),
          shifts_(slides_ && terrain_.direction == Direction::down && trail == nullptr),
          trail_(trail) {}

    // No more pieces can enter than there are cells. Each slide takes a block deeper, only a portal takes it back, and
    // then it slides no more. So this ends.
    template <class Lanes>
    [[gnu::always_inline]] void run() {
        // Which chutes have gaps is as good as random, so they are listed without a branch.
        std::array<const Chute*, max_cells + 1> with_gaps;
        std::size_t count = 0;
        CellSet empty = empty_cells<Lanes>();
        for (const Chute& chute : level_.chutes()) {
            with_gaps[count] = &chute;
            count += std::size_t{chute.cells.meets(empty)};
        }
        for (bool lower_first = true;; lower_first = !lower_first) {
            for (std::size_t i = 0; i < count; ++i) drop<Lanes>(*with_gaps[i]);
            if (!slides_) return;
            empty = empty_cells<Lanes>();
            const std::optional<Movement> next = next_slide<Lanes>(empty, lower_first);
            if (!next) return;
            const Chute& entered = level_.chute_at(next->to);
            with_gaps[0] = &entered;
            count = std::size_t{(empty & entered.cells).count() > 1};
            with_gaps[count++] = &level_.chute_at(next->from);
            board_.put(next->to, board_.lift(next->from));
            slid_.remove(next->from);
            if (entered.links.back().portals != 0) slid_.add(next->to);
            if (trail_ != nullptr) note_slide(*next);
        }
    }

private:
    template <class Lanes>
    [[nodiscard, gnu::always_inline]] CellSet empty_cells() const {
        return holding<Lanes>(board_, no_block) - board_.holes();
    }

    template <class Lanes>
    [[nodiscard, gnu::always_inline]] std::optional<Movement> next_slide(CellSet empty, bool lower_first) const {
        if (empty.empty()) return std::nullopt;
        const Direction ahead = terrain_.direction;
        const Direction higher = to_higher_lane(ahead);
        for (CellSet loose = with_bits<Lanes>(board_, &Board::Column::traits, trait::falls) - spent_;;) {
            const CellSet fallen = loose.toward(ahead);
            const CellSet from_lower = empty & level_.slide_ends(true) & fallen.toward(higher);
            const CellSet from_higher = empty & level_.slide_ends(false) & fallen.toward(opposite(higher));
            if ((from_lower | from_higher).empty()) return std::nullopt;
            const Position to = least_deep(from_lower | from_higher);
            const bool takes_lower = lower_first ? from_lower.has(to) : !from_higher.has(to);
            const Position from = step(step(to, opposite(ahead)), takes_lower ? opposite(higher) : higher);
            if (!board_.is(from, trait::notable) || !waits_to_leave(from)) return Movement{from, to};
            loose = loose - CellSet(from);
        }
    }

    /// Of several, the one in the lowest lane.
    [[nodiscard]] Position least_deep(CellSet cells) const {
        const Direction ahead = terrain_.direction;
        // The depth and the cell as one number, so that finding the least takes no branch.
        int least = std::numeric_limits<int>::max();
        for (const Position at : CellWalk(cells)) {
            least = std::min(least, depth_of(at, ahead, board_.width(), board_.height()) << 8 | at.x << 4 | at.y);
        }
        return {least >> 4 & 15, least & 15};
    }

    /// Lets each block travel as far as it can, and new pieces after them.
    template <class Lanes>
    [[gnu::always_inline]] void drop(const Chute& chute) {
        if (shifts_ && !slid_.meets(chute.cells)) return ChuteShift<Lanes>(level_, table_, chute).run();
        drop_each_block(chute);
    }

    [[gnu::noinline]] void drop_each_block(const Chute& chute) {
        // A store to the board could change any member, as far as the compiler knows.
        Board& board = board_;
        const std::uint8_t may_be_caught = terrain_.catching_exits ? trait::notable : 0;
        const bool followed = trail_ != nullptr || !slid_.empty();
        const Chute::Link* const start = chute.links.data();
        Gaps::Room room;
        Gaps gaps(room);
        const auto set_down = [&](Level::Piece piece) __attribute__((always_inline)) {
            const bool caught = (piece.traits & may_be_caught) != 0 && is_ingredient(level_, piece.block);
            const Chute::Link* to = caught ? gaps.take_exit(board.exits(), slides_) : gaps.take_furthest();
            board.put(to->at, piece);
            return to;
        };
        for (const Chute::Link* link = start + chute.links.size(); link != start;) {
            const Position at = (--link)->at;
            if (board.block(at) != no_block) {
                if (gaps.empty()) continue;
                if (!board.is(at, trait::falls) || (board.is(at, may_be_caught) && waits_to_leave(at))) {
                    if (slides_) gaps.clear();
                    continue;
                }
                const Chute::Link* to = set_down(board.lift(at));
                if (followed) follow(link, to);
            }
            gaps.add_nearest(link);
        }
        while (chute.fed && !gaps.empty()) {
            const Chute::Link* to = set_down(level_.piece(next_piece(level_, table_, chute)));
            if (trail_ != nullptr) trail_->enter(start, to);
        }
    }

    [[nodiscard]] bool waits_to_leave(Position at) const {
        return board_.exits().has(at) && is_ingredient(level_, board_.block(at));
    }

    [[gnu::noinline]] void note_slide(Movement slide) { trail_->slide(slide); }

    [[gnu::noinline]] void follow(const Chute::Link* from, const Chute::Link* to) {
        if (trail_ != nullptr) trail_->travel(from, to);
        if (!slid_.has(from->at)) return;
        slid_.remove(from->at);
        slid_.add(to->at);
        if (spent_.has(from->at) || from->portals != to->portals) spent_.add(to->at);
        spent_.remove(from->at);
    }

    const Level& level_;
    Table& table_;
    Board& board_;
    const Terrain& terrain_;
    bool slides_;
    /// Whether a `ChuteShift` can do a drop. It does not say which block went where.
    bool shifts_;
    Trail* trail_;
    /// The blocks that have slid into a chute with portals, and those of them that have gone through one since.
    CellSet slid_;
    CellSet spent_;
};

}  // namespace

void fall_along_chutes(const Level& level, Table& table, const CellSet& vacant, Wave* wave) {
    const auto fall = [&](Trail* trail) {
        with_best_lanes([&]<class Lanes>(const Lanes&) {
            Lanes::vacate(table.board, vacant);
            Fall(level, table, trail).run<Lanes>();
        });
    };
    if (wave == nullptr) return fall(nullptr);
    Trail trail;
    fall(&trail);
    trail.record(table.board, level.spec().terrain.bends_falls(), *wave);
}

}  // namespace match3
