#include "chute_fall.hpp"

#include <algorithm>
#include <optional>
#include <utility>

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
    void add_nearest(const Chute::Link* link) { *last_++ = link; }
    const Chute::Link* take_furthest() { return *first_++; }

    /// Takes the nearest one that is an exit, or else the furthest. With `cut_off`, those beyond it go there.
    const Chute::Link* take_exit(CellSet exits, CellSet* cut_off) {
        const Chute::Link** place = last_ - 1;
        while (place != first_ && !exits.has((*place)->at)) --place;
        const Chute::Link* taken = *place;
        while (cut_off != nullptr && first_ != place) cut_off->add(take_furthest()->at);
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
          trail_(trail) {}

    // No more pieces can enter than there are cells. Each slide takes a block deeper, only a portal takes it back, and
    // then it slides no more. So this ends.
    void run() {
        const CellSet empty = board_.empty_cells();
        for (const Chute& chute : level_.chutes()) {
            if (chute.cells.meets(empty)) drop(chute);
        }
        if (!slides_) return;
        for (bool lower_first = true; const auto next = next_slide(lower_first); lower_first = !lower_first) {
            board_.put(next->to, board_.lift(next->from));
            slid_.remove(next->from);
            if (!terrain_.portals.empty()) slid_.add(next->to);
            if (trail_ != nullptr) trail_->slide(*next);
            for (const Position at : {next->to, next->from}) {
                empty_ = empty_ - level_.chute_at(at).cells;
                drop(level_.chute_at(at));
            }
        }
    }

private:
    [[nodiscard]] bool is_ingredient(BlockId block) const {
        return level_.profile(block).behavior == Behavior::ingredient;
    }

    [[nodiscard]] bool waits_to_leave(Position at) const {
        return board_.is(at, trait::notable) && board_.exits().has(at) && is_ingredient(board_.block(at));
    }

    [[nodiscard]] std::optional<Movement> next_slide(bool lower_first) const {
        if (empty_.empty()) return std::nullopt;
        const Direction ahead = terrain_.direction;
        const auto rank = [&](Position at) {
            return std::pair(depth_of(at, ahead, board_.width(), board_.height()), lane_of(at, ahead));
        };
        std::optional<Movement> first;
        for (const bool from_lower : {lower_first, !lower_first}) {
            const Direction side = from_lower ? opposite(to_higher_lane(ahead)) : to_higher_lane(ahead);
            const Position back = step(step({}, opposite(ahead)), side);
            for (const Position to : empty_& level_.slide_ends(from_lower)) {
                const Position from{to.x + back.x, to.y + back.y};
                const bool loose = board_.is(from, trait::falls) && !waits_to_leave(from) && !spent_.has(from);
                if (loose && (!first || rank(to) < rank(first->to))) first = {from, to};
            }
        }
        return first;
    }

    /// Lets each block travel as far as it can, and new pieces after them.
    void drop(const Chute& chute) {
        // A store to the board could change any member, as far as the compiler knows.
        Board& board = board_;
        const std::uint8_t may_be_caught = terrain_.catching_exits ? trait::notable : 0;
        const bool followed = trail_ != nullptr || !slid_.empty();
        const Chute::Link* const start = chute.links.data();
        Gaps::Room room;
        Gaps gaps(room);
        const auto set_down = [&](Level::Piece piece) __attribute__((always_inline)) {
            const bool caught = (piece.traits & may_be_caught) != 0 && is_ingredient(piece.block);
            const Chute::Link* to =
                caught ? gaps.take_exit(board.exits(), slides_ ? &empty_ : nullptr) : gaps.take_furthest();
            board.put(to->at, piece);
            return to;
        };
        for (const Chute::Link* link = start + chute.links.size(); link != start;) {
            const Position at = (--link)->at;
            if (board.block(at) != no_block) {
                if (gaps.empty()) continue;
                if (!board.is(at, trait::falls) || (board.is(at, may_be_caught) && waits_to_leave(at))) {
                    while (slides_ && !gaps.empty()) empty_.add(gaps.take_furthest()->at);
                    continue;
                }
                const Chute::Link* to = set_down(board.lift(at));
                if (followed) follow(link, to);
            }
            gaps.add_nearest(link);
        }
        while (!chute.fed && !gaps.empty()) empty_.add(gaps.take_furthest()->at);
        while (!gaps.empty()) {
            const Chute::Link* to = set_down(level_.piece(next_piece(level_, table_, chute)));
            if (trail_ != nullptr) trail_->enter(start, to);
        }
    }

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
    Trail* trail_;
    /// The cells that the drops have left empty.
    CellSet empty_;
    /// In a level with portals: the blocks that have slid, and those of them that have gone through one since.
    CellSet slid_;
    CellSet spent_;
};

}  // namespace

void fall_along_chutes(const Level& level, Table& table, Wave* wave) {
    if (wave == nullptr) return Fall(level, table, nullptr).run();
    Trail trail;
    Fall(level, table, &trail).run();
    trail.record(table.board, level.spec().terrain.bends_falls(), *wave);
}

}  // namespace match3
