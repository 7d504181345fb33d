#include "tools/player/swap_finder.hpp"

#include "match3/v1/game.pb.h"

namespace match3::tools {
namespace {

class Mirror {
public:
    explicit Mirror(const match3_client& client) : client_(client), game_(*match3_client_game(&client)) {}

    [[nodiscard]] bool is_legal(const match3_swap& swap, bool squares_match) const {
        const Cell from{swap.from_x, swap.from_y};
        const Cell to{swap.to_x, swap.to_y};
        if (!is_free(from) || !is_free(to) || is_walled(from, to)) return false;
        const match3_profile& a = *block_at(from);
        const match3_profile& b = *block_at(to);
        if (a.taps || b.taps) return true;
        if (from.x == to.x && from.y == to.y) return false;
        if (combine(a, b) || combine(b, a)) return true;
        if (squares_match && (makes_square(a.color, from, to) || makes_square(b.color, to, from))) return true;
        return makes_run(a.color, from, to) || makes_run(b.color, to, from);
    }

private:
    struct Cell {
        int x;
        int y;
    };

    static bool is_special(const match3_profile& block) {
        return (block.behavior >= v1::BEHAVIOR_LINE && block.behavior <= v1::BEHAVIOR_FLYER) || block.area_count != 0;
    }

    static bool combine(const match3_profile& a, const match3_profile& b) {
        return (is_special(a) && is_special(b)) || (a.behavior == v1::BEHAVIOR_BOMB && b.color != 0);
    }

    [[nodiscard]] std::uint32_t contents(Cell at) const {
        const auto width = static_cast<int>(game_.width);
        const bool inside = at.x >= 0 && at.y >= 0 && at.x < width && at.y < static_cast<int>(game_.height);
        return inside ? game_.cells[at.y * width + at.x] : 0;
    }

    [[nodiscard]] const match3_profile* block_at(Cell at) const {
        return match3_client_profile(&client_, contents(at) & 0xff);
    }

    [[nodiscard]] bool is_free(Cell at) const {
        return block_at(at) != nullptr && block_at(at)->swaps && contents(at) >> 24 == 0;
    }

    /// `to` is right of `from`, or below it.
    [[nodiscard]] bool is_walled(Cell from, Cell to) const {
        const auto index = [&](Cell at) { return static_cast<std::uint32_t>(at.y) * game_.width + at.x; };
        for (std::size_t i = 0; i < game_.wall_count; ++i) {
            if (game_.walls[2 * i] == index(from) && game_.walls[2 * i + 1] == index(to)) return true;
        }
        return false;
    }

    [[nodiscard]] bool is_hidden(Cell at) const {
        return game_.cover_hides[(contents(at) >> 24) / MATCH3_LAYERS_PER_KIND % MATCH3_KIND_COUNT];
    }

    /// Whether the cell has this color, and is not the one that the block has left.
    [[nodiscard]] bool joins(std::uint32_t color, Cell from, Cell at) const {
        return color != 0 && (at.x != from.x || at.y != from.y) && block_at(at) != nullptr &&
               block_at(at)->color == color && !is_hidden(at);
    }

    /// Whether a block of this color lines up with two more, once it has moved.
    [[nodiscard]] bool makes_run(std::uint32_t color, Cell from, Cell to) const {
        const auto count = [&](int step_x, int step_y) {
            int found = 0;
            while (joins(color, from, {to.x + (found + 1) * step_x, to.y + (found + 1) * step_y})) ++found;
            return found;
        };
        return count(-1, 0) + count(1, 0) >= 2 || count(0, -1) + count(0, 1) >= 2;
    }

    [[nodiscard]] bool makes_square(std::uint32_t color, Cell from, Cell to) const {
        const auto reaches = [&](int x, int y) {
            return joins(color, from, {x, to.y}) && joins(color, from, {to.x, y}) && joins(color, from, {x, y});
        };
        return reaches(to.x - 1, to.y - 1) || reaches(to.x + 1, to.y - 1) || reaches(to.x - 1, to.y + 1) ||
               reaches(to.x + 1, to.y + 1);
    }

    const match3_client& client_;
    const match3_game& game_;
};

}  // namespace

std::optional<match3_swap> find_swap(const match3_client& client, std::uint32_t whim) {
    const match3_game& game = *match3_client_game(&client);
    const Mirror mirror(client);
    const std::uint32_t size = game.width * game.height;
    // A client is not told whether squares match. They must, on a board in play that has no other swap.
    for (std::uint32_t i = 0; i < 2 * size; ++i) {
        const bool squares_match = i >= size;
        const std::uint32_t index = (whim % size + i) % size;
        const auto x = static_cast<int>(index % game.width);
        const auto y = static_cast<int>(index / game.width);
        for (const match3_swap& swap :
             {match3_swap{x, y, x, y}, match3_swap{x, y, x + 1, y}, match3_swap{x, y, x, y + 1}}) {
            if (mirror.is_legal(swap, squares_match)) return swap;
        }
    }
    return std::nullopt;
}

}  // namespace match3::tools
