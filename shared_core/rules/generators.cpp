#include "generators.hpp"

#include "cell_walk.hpp"

namespace match3 {
namespace {

/// Where a generator that stands in the cells `own` may put its next piece.
CellSet landing_places(const Level& level, const Board& board, CellSet own, CellSet taken) {
    const CellSet touching = level.walls().beside(own) - own;
    if (const CellSet empty = touching & board.empty_cells(); !empty.empty()) return empty;
    const CellSet plain = board.with_trait(trait::plain) - taken - own;
    return plain.meets(touching) ? plain & touching : plain;
}

}  // namespace

[[gnu::noinline]] void emit(const Level& level, Table& table, CellSet generators, CellSet vacant, Wave* wave) {
    Board& board = table.board;
    // A piece may land where a later generator stood.
    std::array<BlockId, max_cells> blocks;
    std::size_t place = 0;
    for (const Position at : CellWalk(generators)) blocks[place++] = board.block(at);
    for (const Position at : CellWalk(vacant)) board.put(at, {});

    CellSet taken;
    place = 0;
    for (const Position at : CellWalk(generators)) {
        const Profile& profile = level.profile(blocks[place++]);
        if (profile.delivers) {
            if (wave != nullptr) wave->emitted.push_back({at, at});
            continue;
        }
        const CellSet own(at, {at.x + profile.width - 1, at.y + profile.height - 1});
        for (std::uint32_t i = 0; i < profile.emit_count; ++i) {
            const CellSet places = landing_places(level, board, own, taken);
            if (places.empty()) break;
            const Position to = places.nth(table.generators.below(table.seed, places.count()));
            board.put(to, level.piece(profile.emits));
            taken.add(to);
            if (wave == nullptr) continue;
            wave->made.push_back({to, board.cell(to)});
            wave->emitted.push_back({at, to});
        }
    }
}

}  // namespace match3
