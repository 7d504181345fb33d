#include "board_text.hpp"

#include <algorithm>

namespace match3 {
namespace {

using namespace toml_file;

constexpr int default_side = 8;
// More than can all be on one cell.
constexpr std::size_t max_marks = 12;

/// The length of the white space that the text starts with. Text pasted from a web page has no-break spaces.
std::size_t space_at(std::string_view text) {
    if (text.starts_with("\xc2\xa0")) return 2;
    return text.find_first_of(" \t\r\n") == 0 ? 1 : 0;
}

/// Calls `read` with each token. One that names nothing stands as a random piece, so that the rest can be checked.
template <class Item, class Read>
std::vector<Item> read_tokens(std::string_view text, Problems& problems, Read read) {
    std::vector<Item> items;
    // One more than any list may hold is enough to refuse it.
    while (!text.empty() && items.size() <= max_refill_per_column) {
        std::size_t length = 0;
        while (length < text.size() && space_at(text.substr(length, 2)) == 0) ++length;
        if (length == 0) {
            text.remove_prefix(space_at(text.substr(0, 2)));
            continue;
        }
        Item& item = items.emplace_back();
        if (!problems.full()) problems.attempt([&] { item = read(text.substr(0, length)); });
        text.remove_prefix(length);
    }
    return items;
}

/// A token, taken apart.
struct Spelling {
    std::string_view name;
    bool locked = false;
    /// Each ~ and =.
    std::string signs;
    std::vector<std::string_view> marks;
};

/// A level's own block may have a + in its name, so marks come off only until what is left names a block.
Spelling spell_out(std::string_view token, const Blocks& blocks) {
    Spelling parts;
    for (;;) {
        const std::string_view bare = token.substr(0, token.find_last_not_of("~=") + 1);
        parts.signs += token.substr(bare.size());
        parts.locked = bare.size() > 2 && bare.front() == '[' && bare.back() == ']';
        parts.name = parts.locked ? bare.substr(1, bare.size() - 2) : bare;
        const std::size_t plus = bare.rfind('+');
        const bool has_mark = plus != std::string_view::npos && plus != 0 && plus + 1 != bare.size();
        if (!has_mark || parts.locked || parts.marks.size() == max_marks || blocks.find(parts.name)) return parts;
        parts.marks.push_back(bare.substr(plus + 1));
        token = bare.substr(0, plus);
    }
}

/// `cell` is the block that the token names, if it names one. Adds its lock, jelly and exit.
Cell complete(std::optional<Cell> cell, const Spelling& parts, std::string_view token, const toml::source_region& where,
              const Blocks& blocks) {
    const std::string_view name = parts.name;
    const auto jelly = static_cast<int>(std::count(parts.signs.begin(), parts.signs.end(), '~'));
    const std::size_t exits = parts.signs.size() - jelly;
    if (name.empty() || (!cell && name[0] == '+')) {
        fail(where, in_quotes(token) + " goes right after a block, as in ?" +
                        (name.empty() ? parts.signs.substr(0, 1) : "+ICE"));
    }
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
    if (jelly > max_floor_layers || exits > 1) fail(where, in_quotes(token) + ": a cell has at most three ~ and one =");
    if (cell->floor == Floor::hole) {
        if (parts.locked || !parts.signs.empty()) fail(where, in_quotes(token) + ": a hole has no lock, jelly or exit");
        return *cell;
    }
    if (cell->block != no_block && blocks.profile(cell->block).behavior == Behavior::countdown && cell->counter == 0) {
        fail(where, "a countdown needs its number of moves, as in " + upper_case(name) + "9");
    }
    cell->floor = floor_with(jelly, exits == 1);
    cell->cover = parts.locked ? Cover::lock : Cover::none;
    return *cell;
}

bool check_side(std::size_t size, const char* what, const toml::source_region& where, Problems& problems) {
    if (size >= min_board_side && size <= max_board_side) return true;
    problems.add(where, "the board must have 3 to 12 " + std::string(what) + ", not " + std::to_string(size));
    return false;
}

/// Returns each row's line. The board gets no cells if the drawing has no usable size.
std::vector<int> read_drawing(const toml::node& node, const Blocks& blocks, const Marks& marks, LevelSpec& spec,
                              Problems& problems) {
    std::string_view text = as_text(node, "board");
    // TOML drops a line break right after the opening quotes, so lines are counted back from the closing ones.
    const auto first_line = static_cast<std::ptrdiff_t>(node.source().begin.line);
    auto line = static_cast<std::ptrdiff_t>(node.source().end.line) - std::count(text.begin(), text.end(), '\n');

    std::vector<DrawnCell> cells;
    std::vector<toml::source_region> rows;
    std::size_t width = 0;
    bool fits = true;
    for (; !text.empty(); ++line) {
        const std::string_view row_text = text.substr(0, text.find('\n'));
        text.remove_prefix(std::min(row_text.size() + 1, text.size()));
        toml::source_region where = node.source();
        where.begin.line = static_cast<toml::source_index>(std::max(line, first_line));
        Position at{-1, static_cast<int>(rows.size())};
        const std::vector<DrawnCell> row = read_tokens<DrawnCell>(row_text, problems, [&](std::string_view token) {
            ++at.x;
            try {
                return read_drawn_cell(token, where, blocks, marks, spec.terrain);
            } catch (const FileProblem& problem) {
                throw problem.with_cells({at});
            }
        });
        if (row.empty()) continue;
        if (rows.empty()) {
            width = row.size();
            fits = check_side(width, "columns", where, problems);
        } else if (row.size() != width) {
            problems.add(where, "this row has " + std::to_string(row.size()) + " cells, but the first has " +
                                    std::to_string(width));
            fits = false;
        }
        if (cells.size() < max_cells) cells.insert(cells.end(), row.begin(), row.end());
        rows.push_back(where);
    }
    if (!check_side(rows.size(), "rows", node.source(), problems) || !fits) return {};

    spec.board = Grid(static_cast<int>(width), static_cast<int>(rows.size()));
    lay_out(cells, rows, spec, problems);
    std::vector<int> lines;
    lines.reserve(rows.size());
    for (const toml::source_region& row : rows) lines.push_back(static_cast<int>(row.begin.line));
    return lines;
}

}  // namespace

DrawnCell read_drawn_cell(std::string_view token, const toml::source_region& where, const Blocks& blocks,
                          const Marks& marks, Terrain& terrain) {
    const Spelling parts = spell_out(token, blocks);
    DrawnCell drawn{.starts_empty = parts.name == "_"};
    std::optional<Cell> cell = drawn.starts_empty ? Cell{} : blocks.find(parts.name);
    if (!cell) {
        cell = blocks.find_in_any_color(parts.name);
        drawn.random_color = true;
    }
    drawn.cell = complete(cell, parts, token, where, blocks);
    for (const std::string_view mark : parts.marks) marks.apply(mark, where, drawn, terrain);
    return drawn;
}

Cell read_cell(std::string_view token, const toml::source_region& where, const Blocks& blocks) {
    if (token.empty()) fail(where, "a block's name is missing");
    const Spelling parts = spell_out(token, blocks);
    if (!parts.marks.empty()) fail(where, in_quotes(token) + ": marks are drawn on the board");
    return complete(blocks.find(parts.name), parts, token, where, blocks);
}

std::vector<int> read_board(const toml::table& document, const Blocks& blocks, const Marks& marks, LevelSpec& spec,
                            Problems& problems) {
    std::vector<int> lines;
    problems.read_key(document, "board",
                      [&](auto& node) { lines = read_drawing(node, blocks, marks, spec, problems); });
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
    const int width = side("width", spec.board.width());
    const int height = side("height", spec.board.height());
    if (!document.contains("board")) spec.board = Grid(width, height);
    return lines;
}

std::vector<Cell> read_pieces(const toml::node& node, const Blocks& blocks, Problems& problems) {
    return read_tokens<Cell>(as_text(node, "a column's refill"), problems,
                             [&](std::string_view token) { return read_cell(token, node.source(), blocks); });
}

}  // namespace match3
