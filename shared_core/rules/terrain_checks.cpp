#include <algorithm>
#include <utility>

#include "level_checks.hpp"
#include "match3/rules/board.hpp"

namespace match3 {
namespace {

LevelProblem problem_in(std::vector<Position> cells, std::string message) {
    const int first_row = cells.front().y;
    return {std::move(message), LevelProblem::Part::board, first_row, std::move(cells)};
}

/// What must hold before any cell that the level names is looked at.
Fault bounds_fault(const LevelSpec& spec) {
    const Terrain& terrain = spec.terrain;
    if (terrain.direction > Direction::right) return "unknown direction";
    if (terrain.walls.size() > max_walls) return at_most("the walls", max_walls);
    if (terrain.portals.size() > max_portals) return at_most("the portals", max_portals);
    if (terrain.treasures.size() > max_treasures) return at_most("the treasures", max_treasures);
    if (terrain.dry_lanes.size() > max_board_side) return at_most("the dry lanes", max_board_side);
    if (std::max({terrain.spawners.size(), spec.empty_cells.size(), spec.random_color_cells.size()}) > max_cells) {
        return at_most("the cells of a list", max_cells);
    }

    std::vector<Position> named = spec.empty_cells;
    named.insert(named.end(), spec.random_color_cells.begin(), spec.random_color_cells.end());
    for (const auto& [first, second] : terrain.walls) named.insert(named.end(), {first, second});
    for (const auto& [from, to] : terrain.portals) named.insert(named.end(), {from, to});
    for (const auto& [first, last] : terrain.treasures) named.insert(named.end(), {first, last});
    for (const Spawner& spawner : terrain.spawners) named.push_back(spawner.at);
    for (const int lane : terrain.dry_lanes) {
        named.push_back(is_sideways(terrain.direction) ? Position{0, lane} : Position{lane, 0});
    }
    if (!std::all_of(named.begin(), named.end(), [&](Position at) { return spec.board.contains(at); })) {
        return "the level names a cell that is not on its board";
    }
    return std::nullopt;
}

Fault kinds_fault(const LevelSpec& spec) {
    for (const FloorKind& kind : spec.terrain.floors) {
        if (auto fault = token_fault(kind.token)) return "a floor's " + *fault;
        if (kind.spread > Spread::after_moves) return "unknown way of spreading";
    }
    for (const CoverKind& kind : spec.terrain.covers) {
        if (auto fault = token_fault(kind.token)) return "a cover's " + *fault;
    }
    unsigned seen = 0;
    for (const Color color : spec.deal_colors) {
        if (color == Color::none || color > Color::white || (seen & color_bit_of(color)) != 0) {
            return "the colors of the deal must differ";
        }
        seen |= color_bit_of(color);
    }
    if (seen != 0 && spec.deal_colors.size() < min_deal_colors) return "the deal needs at least two colors";
    return std::nullopt;
}

class TerrainCheck {
public:
    explicit TerrainCheck(const LevelSpec& spec) : spec_(spec), board_(spec.board), terrain_(spec.terrain) {}

    std::vector<LevelProblem> run() {
        for (const auto& [first, second] : terrain_.walls) {
            require(second == step(first, Direction::right) || second == step(first, Direction::down), first,
                    "a wall stands between a cell and the one right of it or below it");
        }
        check_spawners(check_portals());
        for (const Treasure& treasure : terrain_.treasures) check_treasure(treasure);
        check_deal();
        for (std::size_t i = 0; i < spec_.profiles.size(); ++i) {
            if (spec_.profiles[i].is_large()) check_large(static_cast<BlockId>(i + 1), spec_.profiles[i]);
        }
        return std::move(problems_);
    }

private:
    void require(bool holds, Position at, std::string_view message) {
        if (!holds) problems_.push_back(problem_in({at}, std::string(message)));
    }

    [[nodiscard]] bool is_hole(Position at) const { return board_[at].floor == Floor::hole; }

    /// Returns the cells that they lead to.
    CellSet check_portals() {
        CellSet starts;
        CellSet ends;
        for (const auto& [from, to] : terrain_.portals) {
            require(from != to && !is_hole(from) && !is_hole(to), is_hole(to) ? to : from,
                    "a portal joins two cells, and neither is a hole");
            require(!starts.has(from), from, "two portals lead from one cell");
            require(!ends.has(to), to, "two portals lead to one cell");
            starts.add(from);
            ends.add(to);
        }
        return ends;
    }

    void check_spawners(CellSet taken) {
        for (const auto& [at, spawns] : terrain_.spawners) {
            require(!is_hole(at) && !taken.has(at), at,
                    "a spawner needs a cell that is no hole, with no other spawner and no portal's end");
            taken.add(at);
            require(spawns.size() <= max_spawns, at, at_most("the kinds of piece that spawn", max_spawns));
            for (const Spawn& spawn : spawns) {
                if (const Fault fault = spawn_fault(spec_, spawn)) return require(false, at, *fault);
            }
        }
    }

    void check_treasure(Treasure treasure) {
        const auto [first, last] = treasure;
        if (last.x < first.x || last.y < first.y) return require(false, first, "a treasure's corners are out of order");
        bool buried = false;
        for (const Position at : CellSet(first, last)) {
            const Floor floor = board_[at].floor;
            buried = buried || (layers_of(floor) != 0 && terrain_.spread_of(kind_of(floor)) == Spread::never);
        }
        require(buried, first, "a treasure needs jelly, grass or another floor that does not spread over it");
    }

    void check_deal() {
        for (const Position at : spec_.empty_cells) {
            require(!is_hole(at) && board_[at].block == no_block && board_[at].cover == Cover::none, at,
                    "a cell that starts empty is no hole, and has no block or cover");
        }
        for (const Position at : spec_.random_color_cells) {
            const BlockId block = board_[at].block;
            require(block != no_block && spec_.profiles[block - 1].color != Color::none, at,
                    "only a block with a color can have a random one");
        }
    }

    void check_large(BlockId block, const Profile& profile) {
        CellSet taken;
        for (const Position first : top_left_cells(board_, block, profile.width, profile.height)) {
            const Position last{first.x + profile.width - 1, first.y + profile.height - 1};
            bool whole = board_.contains(last);
            for (const Position at : whole ? CellSet(first, last) : CellSet()) {
                const Cell cell = board_[at];
                whole = whole && !taken.has(at) && cell.block == block && cell.counter == board_[first].counter &&
                        cell.cover == board_[first].cover;
                taken.add(at);
            }
            if (whole) continue;
            // Where the later blocks of this profile start is then a guess.
            return require(false, first,
                           profile.token + " takes " + std::to_string(profile.width) + " by " +
                               std::to_string(profile.height) +
                               " cells; write it in each of them, with the same number and cover");
        }
    }

    const LevelSpec& spec_;
    const Grid& board_;
    const Terrain& terrain_;
    std::vector<LevelProblem> problems_;
};

}  // namespace

std::vector<LevelProblem> check_terrain(const LevelSpec& spec) {
    if (auto fault = bounds_fault(spec)) return {{*fault}};
    if (auto fault = kinds_fault(spec)) return {{*fault}};
    return TerrainCheck(spec).run();
}

std::optional<LevelProblem> check_chutes(const Level& level) {
    CellSet in_chutes;
    for (const Chute& chute : level.chutes()) in_chutes |= chute.cells;
    std::vector<Position> ends;
    for (const auto& [from, to] : level.spec().terrain.portals) {
        if (!in_chutes.has(from)) ends.insert(ends.end(), {from, to});
    }
    if (ends.empty()) return std::nullopt;
    return problem_in(std::move(ends), "these portals form a loop, in which a piece would fall for ever");
}

}  // namespace match3
