#include <utility>

#include "firing.hpp"

namespace match3 {
namespace {

constexpr int far = max_board_side - 1;
constexpr std::array<Area, 1> row{{{-far, 0, far, 0}}};
constexpr std::array<Area, 1> column{{{0, -far, 0, far}}};
constexpr std::array<Area, 1> three_by_three{{{-1, -1, 1, 1}}};
constexpr std::array<Area, 1> five_by_five{{{-2, -2, 2, 2}}};
constexpr std::array<Area, 1> nine_by_nine{{{-4, -4, 4, 4}}};
constexpr std::array<Area, 1> everything{{{-far, -far, far, far}}};
constexpr std::array<Area, 2> row_and_column{{row[0], column[0]}};
constexpr std::array<Area, 2> three_rows_and_columns{{{-far, -1, far, 1}, {-1, -far, 1, far}}};

/// The pairs that only hit a shape, with the earlier behavior first.
struct Shaped {
    Behavior first;
    Behavior second;
    std::span<const Area> areas;
};
constexpr std::array<Shaped, 4> shaped{{
    {Behavior::line, Behavior::line, row_and_column},
    {Behavior::line, Behavior::blast, three_rows_and_columns},
    {Behavior::blast, Behavior::blast, five_by_five},
    {Behavior::bomb, Behavior::bomb, everything},
}};

/// Every block of the color fires, unless it is locked: a special as itself, any other like the model.
void convert_color(const Board& board, Position bomb_at, Color color, const Profile& model, Firing& firing) {
    for (const Position at : firing.take_color(bomb_at, color) - board.with_trait(trait::special) - board.locks()) {
        if (model.behavior == Behavior::line) firing.hit_areas(at, (at.x + at.y) % 2 == 0 ? row : column);
        if (model.behavior == Behavior::blast) firing.hit_areas(at, three_by_three);
        if (model.behavior == Behavior::flyer) firing.fire(model, at);
    }
}

/// Returns false if the pair is none that a bomb has a rule for.
bool combine_with_bomb(const Board& board, Position bomb_at, Position other_at, const Profile& other, Firing& firing) {
    if (other.taps && is_special(other.behavior)) {
        firing.use_up(bomb_at);
        firing.light(other_at);
        if (const Color color = firing.commonest_color(); color != Color::none) {
            convert_color(board, bomb_at, color, other, firing);
        }
        return true;
    }
    if (other.color == Color::none || (other.special() && other.behavior == Behavior::none)) return false;
    firing.use_up(bomb_at);
    if (other.special()) {
        convert_color(board, bomb_at, other.color, other, firing);
    } else {
        firing.use_up(other_at);
        firing.clear_by_color(bomb_at, other.color);
    }
    return true;
}

}  // namespace

bool is_combination(const Board& board, Swap swap) {
    const auto bomb_and_color = [&](Position a, Position b) {
        return board.is(a, trait::bomb) && board.color_bit(b) != 0;
    };
    return (board.is(swap.from, trait::special) && board.is(swap.to, trait::special)) ||
           bomb_and_color(swap.from, swap.to) || bomb_and_color(swap.to, swap.from);
}

[[gnu::noinline]] void combine(const Level& level, const Board& board, Swap swap, Firing& firing) {
    const Position center = swap.to;
    if (level.profile(board.block(swap.from)).behavior > level.profile(board.block(swap.to)).behavior) {
        std::swap(swap.from, swap.to);
    }
    const Profile& first = level.profile(board.block(swap.from));
    const Profile& second = level.profile(board.block(swap.to));

    if (first.behavior == Behavior::bomb && second.behavior != Behavior::bomb &&
        combine_with_bomb(board, swap.from, swap.to, second, firing)) {
        return;
    }
    if (second.behavior == Behavior::bomb && first.behavior != Behavior::bomb &&
        combine_with_bomb(board, swap.to, swap.from, first, firing)) {
        return;
    }

    firing.use_up(swap.from);
    firing.use_up(swap.to);
    if (first.taps && second.taps && first.behavior == Behavior::blast && second.behavior == Behavior::blast) {
        return firing.hit_areas(center, nine_by_nine);
    }
    for (const Shaped& pair : shaped) {
        if (pair.first == first.behavior && pair.second == second.behavior) return firing.hit_areas(center, pair.areas);
    }
    if (second.behavior == Behavior::flyer && (first.behavior == Behavior::line || first.behavior == Behavior::blast)) {
        firing.hit_areas(center, second.areas);
        return firing.send_flyer(center, &first);
    }
    firing.fire(first, center);
    firing.fire(second, center);
    if (first.behavior == Behavior::flyer) firing.send_flyer(center);  // two flyers make three
}

}  // namespace match3
