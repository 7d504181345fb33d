#include "marks.hpp"

#include <algorithm>
#include <charconv>

#include "spawn_text.hpp"

namespace match3 {
namespace {

using namespace toml_file;

constexpr std::array<std::string_view, 9> fixed_marks{"LOCK", "JELLY", "SPAWN", "DRY", "IN", "OUT", "T", "|", "_"};

/// A mark, split into its name and its number.
class MarkText {
public:
    MarkText(std::string_view text, const toml::source_region& where)
        : name(upper_case(text.substr(0, text.find_last_not_of("0123456789") + 1))), text_(text), where_(where) {}

    /// 1 if it has none.
    [[nodiscard]] int number(int most) const {
        const std::string_view digits = text_.substr(name.size());
        int value = digits.empty() ? 1 : 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), value);
        if (value >= 1 && value <= most) return value;
        refuse(most == 1 ? name + " takes no number"
                         : "the number after " + name + " is from 1 to " + std::to_string(most));
    }

    void require(bool holds, const std::string& cause) const {
        if (!holds) refuse(cause);
    }

    void set_once(int& slot, int most) const {
        require(slot == 0, "the cell has " + name + " twice");
        slot = number(most);
    }

    const std::string name;

private:
    [[noreturn]] void refuse(const std::string& cause) const {
        fail(where_, in_quotes("+" + std::string(text_)) + ": " + cause);
    }

    std::string_view text_;
    const toml::source_region& where_;
};

template <class Kind>
int number_of_kind(const MarkText& mark, const Kind& kind, std::vector<Kind>& used) {
    const auto found = std::find(used.begin(), used.end(), kind);
    if (found != used.end()) return static_cast<int>(found - used.begin()) + 1;
    mark.require(used.size() < max_kinds,
                 "a board has at most seven kinds of floor beside jelly, and seven of cover beside the lock");
    used.push_back(kind);
    return static_cast<int>(used.size());
}

void put_floor(const MarkText& mark, int kind, int most_layers, Cell& cell) {
    mark.require(layers_of(cell.floor) == 0, "a cell has one floor at most");
    cell.floor = floor_with(mark.number(most_layers), is_exit(cell.floor), kind);
}

void put_cover(const MarkText& mark, int kind, Cell& cell) {
    mark.require(cell.cover == Cover::none, "a cell has one cover at most");
    cell.cover = cover_with(mark.number(max_cover_layers), kind);
}

void set_flag(const MarkText& mark, bool& flag) {
    flag = mark.number(1) == 1;
}

/// The cells that have each number of one sort of mark, in reading order.
std::map<int, std::vector<Position>> cells_by_number(const std::vector<DrawnCell>& cells, const Grid& board,
                                                     int DrawnCell::*mark) {
    std::map<int, std::vector<Position>> found;
    for (int i = 0; i < board.size(); ++i) {
        if (cells[i].*mark != 0) found[cells[i].*mark].push_back(board.position(i));
    }
    return found;
}

template <class Complain>
void join_portals(const std::vector<DrawnCell>& cells, LevelSpec& spec, Complain complain) {
    auto starts = cells_by_number(cells, spec.board, &DrawnCell::portal_in);
    auto ends = cells_by_number(cells, spec.board, &DrawnCell::portal_out);
    for (int number = 1; number <= max_portals && !(starts.empty() && ends.empty()); ++number) {
        std::vector<Position> both = starts[number];
        both.insert(both.end(), ends[number].begin(), ends[number].end());
        if (starts[number].size() == 1 && both.size() == 2) {
            spec.terrain.portals.push_back({both[0], both[1]});
        } else if (!both.empty()) {
            const std::string n = std::to_string(number);
            const std::string needs = " needs one cell with +IN" + n;
            complain(both, ("portal " + n).append(needs).append(" and one with +OUT").append(n));
        }
    }
}

template <class Complain>
void bury_treasures(const std::vector<DrawnCell>& cells, LevelSpec& spec, Complain complain) {
    for (const auto& [number, marked] : cells_by_number(cells, spec.board, &DrawnCell::treasure)) {
        CellSet shape;
        for (const Position at : marked) shape.add(at);
        if (shape == CellSet(marked.front(), marked.back())) {
            spec.terrain.treasures.push_back({marked.front(), marked.back()});
        } else {
            complain(marked, "the cells with +T" + std::to_string(number) +
                                 " must form one rectangle; give each treasure its own number");
        }
    }
}

}  // namespace

Marks::Marks(const toml::table& document, const Blocks& blocks, Problems& problems) {
    read_own(document, "floors", problems, [&](const std::string& name, const toml::node& node) -> Meaning {
        FloorKind kind{name};
        const toml::table& table = as_table(node, "a floor");
        problems.allow_keys(table, {"spreads"});
        problems.read_key(table, "spreads", [&](auto& how) {
            kind.spread = static_cast<Spread>(as_choice(how, "spreads", {"never", "with matches", "after moves"}));
        });
        return kind;
    });
    read_own(document, "covers", problems, [&](const std::string& name, const toml::node& node) -> Meaning {
        CoverKind kind{name};
        const toml::table& table = as_table(node, "a cover");
        problems.allow_keys(table, {"hides"});
        problems.read_key(table, "hides", [&](auto& flag) { kind.hides = as_flag(flag, "hides"); });
        return kind;
    });
    read_own(document, "spawners", problems, [&](const std::string& /*name*/, const toml::node& node) -> Meaning {
        return read_spawner(node, blocks, problems);
    });
    // A level's own take the place of these.
    named_.try_emplace("ICE", CoverKind{"ICE", true});
    named_.try_emplace("GRASS", FloorKind{"GRASS", Spread::never});
    named_.try_emplace("MOSS", FloorKind{"MOSS", Spread::after_moves});
    named_.try_emplace("CARPET", FloorKind{"CARPET", Spread::with_matches});
    named_.try_emplace("SPAWN", std::vector<Spawn>());
}

template <class Read>
void Marks::read_own(const toml::table& document, std::string_view key, Problems& problems, Read read) {
    problems.read_key(document, key, [&](const toml::node& all) {
        for (const auto& entry : as_table(all, key)) {
            problems.attempt([&] {
                const std::string name = upper_case(entry.first.str());
                const auto is_letter = [](char c) { return c >= 'A' && c <= 'Z'; };
                if (name.empty() || name.size() > max_token_length ||
                    !std::all_of(name.begin(), name.end(), is_letter)) {
                    fail(entry.first.source(), "a name under " + std::string(key) + " is 1 to 8 letters, which " +
                                                   in_quotes(name) + " is not");
                }
                if (named_.count(name) != 0 || std::count(fixed_marks.begin(), fixed_marks.end(), name) != 0) {
                    fail(entry.first.source(), in_quotes(name) + " already means another mark; choose another name");
                }
                named_.emplace(name, read(name, entry.second));
            });
        }
    });
}

bool Marks::names_a_kind(const std::string& name) const {
    const auto found = named_.find(name);
    return found != named_.end() && !std::holds_alternative<std::vector<Spawn>>(found->second);
}

void Marks::list_kinds(Terrain& terrain) const {
    for (const auto& [name, meaning] : named_) {
        if (const auto* floor = std::get_if<FloorKind>(&meaning)) terrain.floors.push_back(*floor);
        if (const auto* cover = std::get_if<CoverKind>(&meaning)) terrain.covers.push_back(*cover);
    }
}

void Marks::apply(std::string_view text, const toml::source_region& where, DrawnCell& drawn, Terrain& terrain) const {
    const MarkText mark(text, where);
    const auto found = named_.find(mark.name);
    if (found == named_.end() && std::count(fixed_marks.begin(), fixed_marks.end(), mark.name) == 0) {
        std::vector<std::string_view> known(fixed_marks.begin(), fixed_marks.end());
        for (const auto& [name, meaning] : named_) {
            if (name != "SPAWN") known.emplace_back(name);
        }
        fail(where, unknown("mark", mark.name, known));
    }
    if (mark.name == "|") return set_flag(mark, drawn.wall_right);
    if (mark.name == "_") return set_flag(mark, drawn.wall_below);
    if (mark.name == "DRY") return set_flag(mark, drawn.dry);
    mark.require(drawn.cell.floor != Floor::hole, "a hole takes no mark but a wall or DRY");
    if (mark.name == "T") return mark.set_once(drawn.treasure, max_treasures);
    if (mark.name == "IN") return mark.set_once(drawn.portal_in, max_portals);
    if (mark.name == "OUT") return mark.set_once(drawn.portal_out, max_portals);
    if (mark.name == "JELLY") return put_floor(mark, 0, max_floor_layers, drawn.cell);
    if (mark.name == "LOCK") return put_cover(mark, 0, drawn.cell);
    if (const auto* floor = std::get_if<FloorKind>(&found->second)) {
        const int most_layers = floor->spread == Spread::with_matches ? 1 : max_floor_layers;
        return put_floor(mark, number_of_kind(mark, *floor, terrain.floors), most_layers, drawn.cell);
    }
    if (const auto* cover = std::get_if<CoverKind>(&found->second)) {
        return put_cover(mark, number_of_kind(mark, *cover, terrain.covers), drawn.cell);
    }
    mark.require(mark.number(1) == 1 && !drawn.spawner, "a cell has one spawner at most");
    drawn.spawner = std::get<std::vector<Spawn>>(found->second);
}

void lay_out(const std::vector<DrawnCell>& cells, const std::vector<toml::source_region>& rows, LevelSpec& spec,
             Problems& problems) {
    Terrain& terrain = spec.terrain;
    for (int i = 0; i < spec.board.size(); ++i) {
        const DrawnCell& drawn = cells[i];
        const Position at = spec.board.position(i);
        spec.board[i] = drawn.cell;
        if (drawn.starts_empty) spec.empty_cells.push_back(at);
        if (drawn.random_color) spec.random_color_cells.push_back(at);
        if (drawn.spawner) terrain.spawners.push_back({at, *drawn.spawner});
        if (drawn.dry) terrain.dry_lanes.push_back(lane_of(at, terrain.direction));
        // A wall along the board's edge stops nothing.
        if (drawn.wall_right && at.x + 1 < spec.board.width())
            terrain.walls.push_back({at, step(at, Direction::right)});
        if (drawn.wall_below && at.y + 1 < spec.board.height())
            terrain.walls.push_back({at, step(at, Direction::down)});
    }
    std::vector<int>& dry = terrain.dry_lanes;
    std::sort(dry.begin(), dry.end());
    dry.erase(std::unique(dry.begin(), dry.end()), dry.end());

    const auto complain = [&](const std::vector<Position>& about, const std::string& message) {
        problems.add(rows[about.back().y], message, about);
    };
    join_portals(cells, spec, complain);
    bury_treasures(cells, spec, complain);
}

}  // namespace match3
