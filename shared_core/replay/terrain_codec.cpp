// The field numbers are those of `Terrain` in game.proto. Tests hold this against libprotobuf.

#include "terrain_codec.hpp"

namespace match3 {
namespace {

using protozero::pbf_writer;

Position cell_at(const Grid& board, std::uint32_t index) {
    if (index >= static_cast<std::uint32_t>(board.size()))
        throw Malformed("the level names a cell that is not on its board");
    return board.position(static_cast<int>(index));
}

template <class Pair>
void write_pairs(pbf_writer& out, std::uint32_t field, const Grid& board, const std::vector<Pair>& pairs) {
    std::vector<Position> cells;
    for (const auto& [first, second] : pairs) cells.insert(cells.end(), {first, second});
    write_cells(out, field, board, cells);
}

template <class Pair>
std::vector<Pair> pairs_at(const Grid& board, const std::vector<std::uint32_t>& indexes) {
    if (indexes.size() % 2 != 0) throw Malformed("a list of the terrain ends in the middle of a pair");
    std::vector<Pair> pairs;
    for (std::size_t i = 0; i < indexes.size(); i += 2) {
        pairs.push_back({cell_at(board, indexes[i]), cell_at(board, indexes[i + 1])});
    }
    return pairs;
}

Spawner read_spawner(std::string_view bytes, const Grid& board) {
    Spawner spawner;
    std::vector<std::uint32_t> numbers;
    for (Fields in(bytes, "a spawner", {2}); in.next();) {
        switch (in.number()) {
            case 1: spawner.at = cell_at(board, in.uint32()); break;
            case 2: in.append_packed(numbers, std::size_t{3} * max_spawns); break;
            default: in.unknown();
        }
    }
    if (numbers.size() % 3 != 0) throw Malformed("a spawner's list ends in the middle of a triple");
    for (std::size_t i = 0; i < numbers.size(); i += 3) {
        spawner.spawns.push_back({unpack(numbers[i]), numbers[i + 1], numbers[i + 2]});
    }
    return spawner;
}

FloorKind read_floor_kind(std::string_view bytes) {
    FloorKind kind;
    for (Fields in(bytes, "a kind of floor"); in.next();) {
        switch (in.number()) {
            case 1: kind.token = in.bytes(); break;
            case 2: kind.spread = in.enumerator(Spread::after_moves); break;
            default: in.unknown();
        }
    }
    return kind;
}

CoverKind read_cover_kind(std::string_view bytes) {
    CoverKind kind;
    for (Fields in(bytes, "a kind of cover"); in.next();) {
        switch (in.number()) {
            case 1: kind.token = in.bytes(); break;
            case 2: kind.hides = in.flag(); break;
            default: in.unknown();
        }
    }
    return kind;
}

}  // namespace

void write_cells(pbf_writer& out, std::uint32_t field, const Grid& board, const std::vector<Position>& cells) {
    protozero::packed_field_uint32 indexes(out, field);
    for (const Position at : cells) indexes.add_element(board.index(at));
}

void write_terrain(pbf_writer& out, const Grid& board, const Terrain& terrain) {
    write_number(out, 1, terrain.direction);
    write_number(out, 2, terrain.catching_exits);
    write_pairs(out, 3, board, terrain.walls);
    write_pairs(out, 4, board, terrain.portals);
    for (const Spawner& spawner : terrain.spawners) {
        write_message(out, 5, [&](pbf_writer& inner) {
            write_number(inner, 1, board.index(spawner.at));
            protozero::packed_field_uint32 numbers(inner, 2);
            for (const Spawn& spawn : spawner.spawns) {
                for (const std::uint32_t number : {pack(spawn.piece), spawn.weight, spawn.most})
                    numbers.add_element(number);
            }
        });
    }
    out.add_packed_uint32(6, terrain.dry_lanes.begin(), terrain.dry_lanes.end());
    write_pairs(out, 7, board, terrain.treasures);
    for (const FloorKind& kind : terrain.floors) {
        write_message(out, 8, [&](pbf_writer& inner) {
            write_bytes(inner, 1, kind.token);
            write_number(inner, 2, kind.spread);
        });
    }
    for (const CoverKind& kind : terrain.covers) {
        write_message(out, 9, [&](pbf_writer& inner) {
            write_bytes(inner, 1, kind.token);
            write_number(inner, 2, kind.hides);
        });
    }
}

std::vector<Position> cells_at(const Grid& board, const std::vector<std::uint32_t>& indexes) {
    std::vector<Position> cells;
    cells.reserve(indexes.size());
    for (const std::uint32_t index : indexes) cells.push_back(cell_at(board, index));
    return cells;
}

Terrain read_terrain(std::string_view bytes, const Grid& board) {
    Terrain terrain;
    std::vector<std::uint32_t> walls;
    std::vector<std::uint32_t> portals;
    std::vector<std::uint32_t> lanes;
    std::vector<std::uint32_t> treasures;
    for (Fields in(bytes, "the terrain", {3, 4, 5, 6, 7, 8, 9}); in.next();) {
        switch (in.number()) {
            case 1: terrain.direction = in.enumerator(Direction::right); break;
            case 2: terrain.catching_exits = in.flag(); break;
            case 3: in.append_packed(walls, std::size_t{2} * max_walls); break;
            case 4: in.append_packed(portals, std::size_t{2} * max_portals); break;
            case 5: terrain.spawners.push_back(read_spawner(in.bytes(), board)); break;
            case 6: in.append_packed(lanes, max_board_side); break;
            case 7: in.append_packed(treasures, std::size_t{2} * max_treasures); break;
            case 8: terrain.floors.push_back(read_floor_kind(in.bytes())); break;
            case 9: terrain.covers.push_back(read_cover_kind(in.bytes())); break;
            default: in.unknown();
        }
        if (terrain.spawners.size() > max_cells || terrain.floors.size() > max_kinds ||
            terrain.covers.size() > max_kinds) {
            in.fail("comes too often");
        }
    }
    terrain.walls = pairs_at<Wall>(board, walls);
    terrain.portals = pairs_at<Portal>(board, portals);
    terrain.treasures = pairs_at<Treasure>(board, treasures);
    for (const std::uint32_t lane : lanes) terrain.dry_lanes.push_back(static_cast<int>(lane));
    return terrain;
}

}  // namespace match3
