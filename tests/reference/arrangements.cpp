#include "tests/reference/arrangements.hpp"

#include <utility>

namespace match3::reference {
namespace {

std::optional<Field> try_coloring(Field field, const Cells& cells, Draws& draws) {
    const std::vector<Color> colors = random_colors(*field.level);
    for (const Position at : cells) field.take(at);
    for (const Position at : cells) {
        std::vector<Color> allowed = colors;
        std::erase_if(allowed, [&](Color color) { return field.would_match(at, color); });
        if (allowed.empty()) return std::nullopt;
        field.put(at, field.plain_piece(draws.one_of(allowed)));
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

std::optional<Field> dealt(const LevelSpec& level, const Seed& seed) {
    const Field drawn{&level, level.board};
    Cells random = drawn.reading_order();
    std::erase_if(random, [&](Position at) { return !drawn.is_empty(at); });
    Draws draws(seed, 1, 0);
    for (int attempt = 0; attempt < 1'000; ++attempt) {
        if (const auto field = try_coloring(drawn, random, draws)) return field;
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
        if (const auto colored = try_coloring(field, plain, draws)) {
            ++seen["shuffle recolors"];
            return colored;
        }
    }
    return std::nullopt;
}

}  // namespace match3::reference
