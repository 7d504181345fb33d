#include "chute_fall.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "clearing.hpp"
#include "refill.hpp"

namespace match3 {
namespace {

/// Follows each block through a fall, to say in the end where it went.
class Trail {
public:
    Trail() { traveler_at_.fill(nobody); }

    /// Along a chute, from one link to a later one.
    void travel(const Chute& chute, int from, int to) {
        const int traveler = lift(chute.links[from].at);
        follow(traveler, chute, from, to);
    }

    void enter(const Chute& chute, int to) { follow(add({chute.links[0].at, {}, true}), chute, 0, to); }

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

    void follow(int traveler, const Chute& chute, int from, int to) {
        const std::vector<Chute::Link>& links = chute.links;
        for (int i = from; links[i].portals != links[to].portals; ++i) {
            if (links[i].portals != links[i + 1].portals) steps_.push_back({traveler, {links[i].at, links[i + 1].at}});
        }
        set_down(traveler, links[to].at);
    }

    std::array<int, max_cells> traveler_at_;
    std::vector<Traveler> travelers_;
    std::vector<std::pair<int, Movement>> steps_;
};

/// The empty links of a chute that a block can reach, from the furthest to the nearest.
class Gaps {
public:
    [[nodiscard]] bool empty() const { return first_ == last_; }
    void add_nearest(int link) { links_[last_++] = static_cast<std::uint8_t>(link); }
    void clear() { first_ = last_; }
    int take_furthest() { return links_[first_++]; }

    /// Takes the nearest one that is an exit, or else the furthest. A block there that `blocks` cuts off those beyond.
    int take_exit(const Chute& chute, CellSet exits, bool blocks) {
        int place = last_ - 1;
        while (place > first_ && !exits.has(chute.links[links_[place]].at)) --place;
        if (blocks) first_ = place;
        std::rotate(links_.begin() + first_, links_.begin() + place, links_.begin() + place + 1);
        return take_furthest();
    }

private:
    std::array<std::uint8_t, max_cells> links_;
    int first_ = 0;
    int last_ = 0;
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
            drop(level_.chute_at(next->to));
            drop(level_.chute_at(next->from));
        }
    }

private:
    [[nodiscard]] std::optional<Movement> next_slide(bool lower_first) const {
        const CellSet empty = board_.empty_cells();
        if (empty.empty()) return std::nullopt;
        const Direction ahead = terrain_.direction;
        const Direction to_higher = is_sideways(ahead) ? Direction::down : Direction::right;
        const CellSet loose = board_.with_trait(trait::falls) - arrived(level_, board_) - spent_;
        const auto fed = [&](Direction side) {
            const Walls& walls = level_.walls();
            return empty & (walls.pass(walls.pass(loose, ahead), side) | walls.pass(walls.pass(loose, side), ahead));
        };
        const CellSet from_lower = fed(to_higher);
        const CellSet from_higher = fed(opposite(to_higher));
        if ((from_lower | from_higher).empty()) return std::nullopt;

        const auto rank = [&](Position at) {
            return std::pair(depth_of(at, ahead, board_.width(), board_.height()), lane_of(at, ahead));
        };
        Position to = (from_lower | from_higher).first();
        for (const Position at : from_lower | from_higher) to = rank(at) < rank(to) ? at : to;
        const bool lower = from_lower.has(to) && (lower_first || !from_higher.has(to));
        return Movement{step(step(to, opposite(ahead)), lower ? opposite(to_higher) : to_higher), to};
    }

    /// Lets each block travel as far as it can, and new pieces after them.
    void drop(const Chute& chute) {
        Gaps gaps;
        for (int link = static_cast<int>(chute.links.size()) - 1; link >= 0; --link) {
            const Position at = chute.links[link].at;
            if (board_.block(at) == no_block) {
                gaps.add_nearest(link);
            } else if (gaps.empty()) {
                continue;
            } else if (is_fixed(at)) {
                if (slides_) gaps.clear();
            } else {
                const Level::Piece piece = board_.lift(at);
                const int to = take_gap(chute, gaps, piece);
                board_.put(chute.links[to].at, piece);
                gaps.add_nearest(link);
                if (trail_ != nullptr) trail_->travel(chute, link, to);
                if (slid_.has(at)) carry_history(chute.links[link], chute.links[to]);
            }
        }
        while (chute.fed && !gaps.empty()) {
            const Level::Piece piece = level_.piece(next_piece(level_, table_, chute));
            const int to = take_gap(chute, gaps, piece);
            board_.put(chute.links[to].at, piece);
            if (trail_ != nullptr) trail_->enter(chute, to);
        }
    }

    [[nodiscard]] bool can_be_caught(BlockId block, std::uint8_t traits) const {
        return (traits & trait::notable) != 0 && terrain_.catching_exits &&
               level_.profile(block).behavior == Behavior::ingredient;
    }

    [[nodiscard]] bool is_fixed(Position at) const {
        const std::uint8_t traits = board_.column(at.x).traits[at.y];
        return (traits & trait::falls) == 0 || (can_be_caught(board_.block(at), traits) && board_.exits().has(at));
    }

    int take_gap(const Chute& chute, Gaps& gaps, Level::Piece piece) const {
        return can_be_caught(piece.block, piece.traits) ? gaps.take_exit(chute, board_.exits(), slides_)
                                                        : gaps.take_furthest();
    }

    void carry_history(Chute::Link from, Chute::Link to) {
        slid_.remove(from.at);
        slid_.add(to.at);
        if (spent_.has(from.at) || from.portals != to.portals) spent_.add(to.at);
        spent_.remove(from.at);
    }

    const Level& level_;
    Table& table_;
    Board& board_;
    const Terrain& terrain_;
    bool slides_;
    Trail* trail_;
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
