#include "board_text.hpp"

#include <algorithm>

namespace match3 {
namespace {

using namespace toml_file;

/// The length of the white space that the text starts with. Text pasted from a web page has no-break spaces.
std::size_t space_at(std::string_view text) {
    if (text.starts_with("\xc2\xa0")) return 2;
    return text.find_first_of(" \t\r\n") == 0 ? 1 : 0;
}

std::vector<Cell> read_tokens(std::string_view text, const toml::source_region& where, const Blocks& blocks) {
    std::vector<Cell> cells;
    while (!text.empty()) {
        std::size_t length = 0;
        while (length < text.size() && space_at(text.substr(length, 2)) == 0) ++length;
        if (length == 0) {
            text.remove_prefix(space_at(text.substr(0, 2)));
            continue;
        }
        const auto cell = blocks.find(text.substr(0, length));
        if (!cell) {
            fail(where, "unknown block " + in_quotes(text.substr(0, length)) +
                            "; put spaces between blocks, and define new ones under [blocks]");
        }
        cells.push_back(*cell);
        text.remove_prefix(length);
    }
    return cells;
}

void check_side(std::size_t size, const char* what, const toml::source_region& where) {
    if (size < min_board_side || size > max_board_side) {
        fail(where, "the board must have 3 to 12 " + std::string(what) + ", not " + std::to_string(size));
    }
}

}  // namespace

DrawnBoard read_board(const toml::node& node, const Blocks& blocks) {
    std::string_view text = as_text(node, "board");
    // TOML drops a line break right after the opening quotes, so lines are counted back from the closing ones.
    const auto first_line = static_cast<std::ptrdiff_t>(node.source().begin.line);
    auto line = static_cast<std::ptrdiff_t>(node.source().end.line) - std::count(text.begin(), text.end(), '\n');

    DrawnBoard board;
    std::vector<std::vector<Cell>> rows;
    for (; !text.empty(); ++line) {
        const std::string_view row_text = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(row_text.size() + 1, text.size()));
        toml::source_region where = node.source();
        where.begin.line = static_cast<toml::source_index>(std::max(line, first_line));
        std::vector<Cell> row = read_tokens(row_text, where, blocks);
        if (row.empty()) continue;
        if (!rows.empty() && row.size() != rows[0].size()) {
            fail(where, "this row has " + std::to_string(row.size()) + " cells, but the first has " +
                            std::to_string(rows[0].size()));
        }
        check_side(row.size(), "columns", where);
        rows.push_back(std::move(row));
        board.lines.push_back(static_cast<int>(where.begin.line));
    }
    check_side(rows.size(), "rows", node.source());

    board.grid = Grid(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()));
    for (int i = 0; i < board.grid.size(); ++i) {
        const Position at = board.grid.position(i);
        board.grid[i] = rows[at.y][at.x];
    }
    return board;
}

std::vector<Cell> read_pieces(const toml::node& node, const Blocks& blocks) {
    return read_tokens(as_text(node, "a column's refill"), node.source(), blocks);
}

}  // namespace match3
