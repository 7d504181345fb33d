#include <algorithm>

#include "tests/reference/falling.hpp"

namespace match3::reference {
namespace {

/// What has happened to a block in this fall.
enum class Past : std::uint8_t { nothing, slid, slid_then_portal };

class Fall {
public:
    Fall(Field& field, const std::vector<PlainChute>& chutes, Supply& supply, Seen& seen)
        : field_(field), level_(*field.level), chutes_(chutes), supply_(supply), seen_(seen) {}

    void drop(const PlainChute& chute) {
        const Cells& cells = chute.cells;
        for (int from = static_cast<int>(cells.size()) - 1; from >= 0; --from) {
            if (field_.is_empty(cells[from]) || field_.is_fixed(cells[from])) continue;
            const int to = reach(cells, from, field_.has(cells[from], Behavior::ingredient));
            if (to == from) continue;
            const auto is_portal = [&](Position at) { return portal_from(level_, at).has_value(); };
            const bool by_portal = std::any_of(cells.begin() + from, cells.begin() + to, is_portal);
            if (by_portal) ++seen_["portal"];
            const Past before = past(cells[from]);
            move(cells[from], cells[to], by_portal && before == Past::slid ? Past::slid_then_portal : before);
        }
        if (!chute.fed && field_.is_empty(cells[0])) ++seen_["chute is not fed"];
        while (chute.fed && reach(cells, -1, false) >= 0) {
            const Cell piece = supply_.new_piece(field_, lane(level_, cells[0]), spawner_at(level_, cells[0]));
            const Position at =
                cells[reach(cells, -1, level_.profiles[piece.block - 1].behavior == Behavior::ingredient)];
            field_.put(at, piece);
            past(at) = Past::nothing;
        }
    }

    bool slide(int slides_before) {
        for (const Position at : depth_order(level_)) {
            if (!field_.is_empty(at)) continue;
            const Position lower = cell_at(level_, lane(level_, at) - 1, depth(level_, at) - 1);
            const Position higher = cell_at(level_, lane(level_, at) + 1, depth(level_, at) - 1);
            const bool lower_can = can_slide(lower, at);
            const bool higher_can = can_slide(higher, at);
            if (!lower_can && !higher_can) continue;
            ++seen_[level_.terrain.direction == Direction::down ? "slide down a chute" : "slide in another direction"];
            const Position from = lower_can && (slides_before % 2 == 0 || !higher_can) ? lower : higher;
            move(from, at, Past::slid);
            drop(chute_of(chutes_, at));
            drop(chute_of(chutes_, from));
            return true;
        }
        return false;
    }

private:
    /// The place in the chute at which a block from that place comes to rest.
    int reach(const Cells& cells, int from, bool is_ingredient) {
        int rest = from;
        for (int next = from + 1; next < static_cast<int>(cells.size()); ++next) {
            if (!field_.is_empty(cells[next])) {
                if (level_.gravity == Gravity::straight && field_.is_fixed(cells[next])) continue;
                break;
            }
            rest = next;
            if (is_ingredient && level_.terrain.catching_exits && is_exit(field_.grid[cells[next]].floor)) {
                ++seen_["exit catches"];
                break;
            }
        }
        return rest;
    }

    bool can_slide(Position from, Position to) {
        if (field_.profile(from) == nullptr || field_.is_fixed(from) || field_.is_leaving(from)) return false;
        if (past(from) == Past::slid_then_portal) {
            ++seen_["no slide after a slide and a portal"];
            return false;
        }
        if (!is_slope(level_, from, to)) ++seen_["walls stop a slide"];
        return is_slope(level_, from, to);
    }

    void move(Position from, Position to, Past then) {
        field_.put(to, field_.take(from));
        past(to) = then;
    }

    Past& past(Position at) { return pasts_[at.y * field_.grid.width() + at.x]; }

    Field& field_;
    const LevelSpec& level_;
    const std::vector<PlainChute>& chutes_;
    Supply& supply_;
    Seen& seen_;
    std::array<Past, max_cells> pasts_{};
};

}  // namespace

void fall_along_chutes(Field& field, const std::vector<PlainChute>& chutes, Supply& supply, Seen& seen) {
    ++seen[std::array{"falls down", "falls up", "falls left",
                      "falls right"}[static_cast<int>(field.level->terrain.direction)]];
    Fall fall(field, chutes, supply, seen);
    for (const PlainChute& chute : chutes) fall.drop(chute);
    if (field.level->gravity == Gravity::straight) return;
    int slides = 0;
    while (fall.slide(slides)) ++slides;
}

}  // namespace match3::reference
