#pragma once

// The parts of a level that name cells by their indexes, and so can be read only once its board is known.

#include <cstdint>
#include <string_view>
#include <vector>

#include "fields.hpp"
#include "match3/model/grid.hpp"
#include "match3/model/terrain.hpp"

namespace match3 {

void write_cells(protozero::pbf_writer& out, std::uint32_t field, const Grid& board,
                 const std::vector<Position>& cells);
void write_terrain(protozero::pbf_writer& out, const Grid& board, const Terrain& terrain);

// Both throw `Malformed`.

[[nodiscard]] std::vector<Position> cells_at(const Grid& board, const std::vector<std::uint32_t>& indexes);
[[nodiscard]] Terrain read_terrain(std::string_view bytes, const Grid& board);

}  // namespace match3
