#include "match3/level_file/level_file.hpp"

#include <algorithm>
#include <filesystem>

#include "board_text.hpp"

namespace match3 {
namespace {

using namespace toml_file;

constexpr int default_side = 8;
constexpr std::size_t max_label_bytes = 120;

template <class Number>
void read_number(const toml::table& table, std::string_view key, Number least, Number most, Number& value) {
    if (const auto* node = table.get(key)) value = static_cast<Number>(as_integer(*node, key, least, most));
}

void read_label(const toml::table& table, std::string_view key, std::string& value) {
    const auto* node = table.get(key);
    if (node == nullptr) return;
    value = as_text(*node, key);
    const bool one_line = std::none_of(value.begin(), value.end(), [](unsigned char c) { return c < ' '; });
    if (value.empty() || value.size() > max_label_bytes || !one_line) {
        fail(node->source(),
             std::string(key) + " must be one line of 1 to " + std::to_string(max_label_bytes) + " bytes");
    }
}

Look read_look(const toml::table& document, const std::string& id) {
    Look look{.title = id};
    read_label(document, "name", look.title);
    read_label(document, "theme", look.theme);
    read_label(document, "tile", look.tile);
    // Only a client knows which names there are, and it takes "Meadow" for an unknown one.
    for (std::string* name : {&look.theme, &look.tile}) {
        for (char& c : *name) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    }
    if (const auto* node = document.get("touch")) {
        const toml::table& touch = as_table(*node, "touch");
        allow_keys(touch, {"swipe_distance", "swipe_diagonal", "swipe_straight", "tap_reach"});
        const auto read = [&](std::string_view key, float& value) {
            if (const auto* fraction = touch.get(key)) value = as_fraction(*fraction, key);
        };
        read("swipe_distance", look.touch.swipe_distance);
        read("swipe_diagonal", look.touch.swipe_diagonal);
        read("swipe_straight", look.touch.swipe_straight);
        read("tap_reach", look.touch.tap_reach);
    }
    return look;
}

DrawnBoard read_board_or_size(const toml::table& document, const Blocks& blocks) {
    const auto* drawing = document.get("board");
    DrawnBoard board = drawing != nullptr ? read_board(*drawing, blocks) : DrawnBoard{Grid(default_side, default_side)};
    const auto side = [&](std::string_view key, int drawn) {
        int asked = drawn;
        read_number(document, key, min_board_side, max_board_side, asked);
        if (drawing != nullptr && asked != drawn) {
            fail(document.get(key)->source(), std::string(key) + " is " + std::to_string(asked) +
                                                  ", but that of the board as drawn is " + std::to_string(drawn));
        }
        return asked;
    };
    const int width = side("width", board.grid.width());
    const int height = side("height", board.grid.height());
    if (drawing == nullptr) board.grid = Grid(width, height);
    return board;
}

std::vector<Behavior> read_specials(const toml::table& document) {
    std::vector<Behavior> specials{Behavior::line, Behavior::blast, Behavior::bomb, Behavior::flyer};
    if (const auto* node = document.get("specials")) {
        std::vector<Behavior> listed;
        for (const auto& special : as_list(*node, "specials")) listed.push_back(as_behavior(special, "special"));
        std::erase_if(specials, [&](Behavior each) { return std::count(listed.begin(), listed.end(), each) == 0; });
    }
    return specials;
}

void read_limits(const toml::table& document, LevelSpec& spec) {
    read_number(document, "colors", min_colors, max_colors, spec.colors);
    read_number(document, "moves", 1U, max_moves_per_game, spec.moves);
    read_number(document, "seconds", 1U, max_level_seconds, spec.seconds);
    if (const auto* node = document.get("goal")) {
        const toml::table& goal = as_table(*node, "goal");
        allow_keys(goal, {"score"});
        read_number(goal, "score", 1U, max_score, spec.goal_score);
    }
}

int line_of(const LevelProblem& problem, const toml::table& document, const DrawnBoard& board, const Blocks& blocks) {
    const toml::node* node = nullptr;
    switch (problem.part) {
        case LevelProblem::Part::level: break;
        case LevelProblem::Part::board:
            if (problem.index >= 0 && !board.lines.empty()) return board.lines[problem.index];
            node = document.get("board");
            break;
        case LevelProblem::Part::refill:
            node = problem.index >= 0 ? document["refill"][problem.index].node() : document.get("refill");
            break;
        case LevelProblem::Part::profile: node = blocks.definition(problem.index); break;
    }
    return node != nullptr ? static_cast<int>(node->source().begin.line) : 1;
}

}  // namespace

LevelFile parse_level(std::string_view text, const std::string& path) {
    const toml::table document = parse(text, path);
    allow_keys(document, {"name", "colors", "specials", "moves", "seconds", "goal", "board", "width", "height",
                          "refill", "blocks", "theme", "tile", "touch"});
    Blocks blocks(document.get("blocks"));
    const DrawnBoard board = read_board_or_size(document, blocks);
    LevelSpec spec{.board = board.grid, .specials = read_specials(document)};
    read_limits(document, spec);
    if (const auto* node = document.get("refill")) {
        for (const auto& column : as_list(*node, "refill")) spec.refills.push_back(read_pieces(column, blocks));
    }
    blocks.resolve(spec);

    const auto level = Level::make(std::move(spec));
    if (!level) throw FileProblem(path, line_of(level.error(), document, board, blocks), level.error().message);
    const std::string id = std::filesystem::path(path).stem().string();
    return {id, *level, read_look(document, id)};
}

}  // namespace match3
