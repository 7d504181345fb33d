#include "tests/reference/arrangements.hpp"

#include <algorithm>
#include <utility>

namespace match3::reference {
namespace {

/// In the deal, a cell that holds a block keeps its kind, and only gets another color.
std::optional<Field> try_coloring(const Field& before, const Cells& cells, bool is_deal, Draws& draws) {
    const std::vector<Color> colors = is_deal ? colors_of_the_deal(*before.level) : random_colors(*before.level);
    Field field = before;
    for (const Position at : cells) field.take(at);
    for (const Position at : cells) {
        std::vector<Color> allowed = colors;
        std::erase_if(allowed, [&](Color color) { return field.would_match(at, color); });
        if (allowed.empty()) return std::nullopt;
        const Color color = draws.one_of(allowed);
        if (is_deal && !before.is_empty(at)) {
            field.put(at, {in_color(*before.level, *before.profile(at), color), before.grid[at].counter});
        } else {
            field.put(at, field.plain_piece(color));
        }
    }
    return field.playable() ? std::optional(field) : std::nullopt;
}

std::optional<Field> try_moving(Field field, const Cells& cells, Draws& draws) {
    std::vector<Cell> pieces;
    for (const Position at : cells) pieces.push_back(field.take(at));
    const int n = static_cast<int>(pieces.size());
    for (int i = 0; i < n; ++i) {
        int j = i + draws.below(n - i);
        int barred = 0;
        while (field.would_match(cells[i], field.level->profiles[pieces[j].block - 1].color)) {
            if (++barred == n - i) return std::nullopt;
            j = j == n - 1 ? i : j + 1;
        }
        std::swap(pieces[i], pieces[j]);
        field.put(cells[i], pieces[i]);
    }
    return field.playable() ? std::optional(field) : std::nullopt;
}

}  // namespace

std::vector<Color> colors_of_the_deal(const LevelSpec& level) {
    std::vector<Color> colors = level.deal_colors.empty() ? random_colors(level) : level.deal_colors;
    std::ranges::sort(colors);
    return colors;
}

BlockId in_color(const LevelSpec& level, Profile block, Color color) {
    block.color = color;
    for (std::size_t i = 0; i < level.profiles.size(); ++i) {
        block.token = level.profiles[i].token;
        if (block == level.profiles[i]) return static_cast<BlockId>(i + 1);
    }
    return no_block;
}

std::optional<Field> dealt(const LevelSpec& level, const Seed& seed) {
    const Field drawn{&level, level.board};
    Cells random = drawn.reading_order();
    std::erase_if(random, [&](Position at) {
        return drawn.is_empty(at) ? holds(level.empty_cells, at) : !holds(level.random_color_cells, at);
    });
    Draws draws(seed, 1, 0);
    for (int attempt = 0; attempt < 1'000; ++attempt) {
        if (const auto field = try_coloring(drawn, random, true, draws)) return field;
    }
    return std::nullopt;
}

std::optional<Field> shuffled(const Field& field, Draws& draws, Seen& seen) {
    Cells plain = field.reading_order();
    std::erase_if(plain, [&](Position at) { return !field.is_free_plain(at); });
    for (int attempt = 0; attempt < 100; ++attempt) {
        if (const auto moved = try_moving(field, plain, draws)) {
            ++seen["shuffle moves"];
            return moved;
        }
    }
    for (int attempt = 0; attempt < 100; ++attempt) {
        if (const auto colored = try_coloring(field, plain, false, draws)) {
            ++seen["shuffle recolors"];
            return colored;
        }
    }
    return std::nullopt;
}

}  // namespace match3::reference
