#include "board_text.hpp"

#include <algorithm>

namespace match3 {
namespace {

using namespace toml_file;

constexpr int default_side = 8;

/// The length of the white space that the text starts with. Text pasted from a web page has no-break spaces.
std::size_t space_at(std::string_view text) {
    if (text.starts_with("\xc2\xa0")) return 2;
    return text.find_first_of(" \t\r\n") == 0 ? 1 : 0;
}

/// A token that names nothing stands as a random piece, so that the rest can be checked.
std::vector<Cell> read_tokens(std::string_view text, const toml::source_region& where, const Blocks& blocks,
                              Problems& problems) {
    std::vector<Cell> cells;
    // One more than any list may hold is enough to refuse it.
    while (!text.empty() && cells.size() <= max_refill_per_column) {
        std::size_t length = 0;
        while (length < text.size() && space_at(text.substr(length, 2)) == 0) ++length;
        if (length == 0) {
            text.remove_prefix(space_at(text.substr(0, 2)));
            continue;
        }
        Cell& cell = cells.emplace_back();
        if (!problems.full()) problems.attempt([&] { cell = read_cell(text.substr(0, length), where, blocks); });
        text.remove_prefix(length);
    }
    return cells;
}

bool check_side(std::size_t size, const char* what, const toml::source_region& where, Problems& problems) {
    if (size >= min_board_side && size <= max_board_side) return true;
    problems.add(where, "the board must have 3 to 12 " + std::string(what) + ", not " + std::to_string(size));
    return false;
}

/// The grid has no cells if the drawing has no usable size.
DrawnBoard read_drawing(const toml::node& node, const Blocks& blocks, Problems& problems) {
    std::string_view text = as_text(node, "board");
    // TOML drops a line break right after the opening quotes, so lines are counted back from the closing ones.
    const auto first_line = static_cast<std::ptrdiff_t>(node.source().begin.line);
    auto line = static_cast<std::ptrdiff_t>(node.source().end.line) - std::count(text.begin(), text.end(), '\n');

    DrawnBoard board;
    std::vector<std::vector<Cell>> rows;
    bool fits = true;
    for (; !text.empty(); ++line) {
        const std::string_view row_text = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(row_text.size() + 1, text.size()));
        toml::source_region where = node.source();
        where.begin.line = static_cast<toml::source_index>(std::max(line, first_line));
        std::vector<Cell> row = read_tokens(row_text, where, blocks, problems);
        if (row.empty()) continue;
        if (rows.empty()) fits = check_side(row.size(), "columns", where, problems);
        if (!rows.empty() && row.size() != rows[0].size()) {
            problems.add(where, "this row has " + std::to_string(row.size()) + " cells, but the first has " +
                                    std::to_string(rows[0].size()));
            fits = false;
        }
        rows.push_back(std::move(row));
        board.lines.push_back(static_cast<int>(where.begin.line));
    }
    if (!check_side(rows.size(), "rows", node.source(), problems) || !fits) return {};

    board.grid = Grid(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()));
    for (int i = 0; i < board.grid.size(); ++i) {
        const Position at = board.grid.position(i);
        board.grid[i] = rows[at.y][at.x];
    }
    return board;
}

}  // namespace

Cell read_cell(std::string_view token, const toml::source_region& where, const Blocks& blocks) {
    std::string_view name = token.substr(0, token.find_last_not_of("~=") + 1);
    const std::string_view marks = token.substr(name.size());
    const auto jelly = static_cast<int>(std::count(marks.begin(), marks.end(), '~'));
    const std::size_t exits = marks.size() - jelly;
    const bool locked = name.size() > 2 && name.front() == '[' && name.back() == ']';
    if (locked) name = name.substr(1, name.size() - 2);

    if (name.empty()) fail(where, in_quotes(token) + " goes right after a block, as in ?" + std::string(1, marks[0]));
    std::optional<Cell> cell = blocks.find(name);
    if (!cell && name.find_first_of("[]~=") != std::string_view::npos) {
        fail(where,
             in_quotes(token) + " is no cell: a lock goes around the block, then jelly and an exit, as in [R]~=");
    }
    if (!cell) {
        const auto unnumbered = blocks.find(name.substr(0, name.find_last_not_of("0123456789") + 1));
        if (unnumbered && unnumbered->block != no_block) {
            const Profile& profile = blocks.profile(unnumbered->block);
            if (profile.behavior == Behavior::countdown) fail(where, "a countdown starts at 1 to 99");
            if (profile.layers != 0) {
                fail(where, "unknown block " + in_quotes(name) + "; " + profile.token + " has at most " +
                                std::to_string(profile.layers) + (profile.layers == 1 ? " layer" : " layers"));
            }
        }
        fail(where,
             "unknown block " + in_quotes(name) + "; put spaces between blocks, and define new ones under [blocks]");
    }
    if (jelly > max_jelly || exits > 1) fail(where, in_quotes(token) + ": a cell has at most two ~ and one =");
    if (cell->floor == Floor::hole) {
        if (locked || !marks.empty()) fail(where, in_quotes(token) + ": a hole has no lock, jelly or exit");
        return *cell;
    }
    if (cell->block != no_block && blocks.profile(cell->block).behavior == Behavior::countdown && cell->counter == 0) {
        fail(where, "a countdown needs its number of moves, as in " + blocks.profile(cell->block).token + "9");
    }
    cell->floor = floor_with(jelly, exits == 1);
    cell->cover = locked ? Cover::lock : Cover::none;
    return *cell;
}

DrawnBoard read_board(const toml::table& document, const Blocks& blocks, Problems& problems) {
    DrawnBoard board;
    problems.read_key(document, "board", [&](auto& node) { board = read_drawing(node, blocks, problems); });
    const auto side = [&](std::string_view key, int drawn) {
        int asked = drawn != 0 ? drawn : default_side;
        problems.read_number(document, key, min_board_side, max_board_side, asked);
        if (drawn != 0 && asked != drawn) {
            problems.add(document.get(key)->source(), std::string(key) + " is " + std::to_string(asked) +
                                                          ", but that of the board as drawn is " +
                                                          std::to_string(drawn));
        }
        return asked;
    };
    const int width = side("width", board.grid.width());
    const int height = side("height", board.grid.height());
    if (!document.contains("board")) board.grid = Grid(width, height);
    return board;
}

std::vector<Cell> read_pieces(const toml::node& node, const Blocks& blocks, Problems& problems) {
    return read_tokens(as_text(node, "a column's refill"), node.source(), blocks, problems);
}

}  // namespace match3
