#include <fmt/core.h>

#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>
#include <charconv>

#include "match3/level_file/level_file.hpp"
#include "match3/rules/game.hpp"
#include "tools/board_text.hpp"
#include "tools/commands.hpp"
#include "tools/seeds.hpp"

namespace match3::tools {
namespace {

namespace json = boost::json;

Swap parse_swap(const std::string& text) {
    Swap swap;
    const char* at = text.c_str();
    const char* const end = at + text.size();
    const std::pair<int*, char> parts[] = {
        {&swap.from.x, ','}, {&swap.from.y, ':'}, {&swap.to.x, ','}, {&swap.to.y, '\0'}};
    for (const auto& [number, after] : parts) {
        const auto [next, error] = std::from_chars(at, end, *number);
        if (error != std::errc() || *next != after) {
            throw std::runtime_error("a swap is X,Y:X,Y, as in 0,1:1,1, not " + in_quotes(text));
        }
        at = next + 1;
    }
    return swap;
}

void add_position(const Game& game, json::object& out) {
    out["board"] = board_json(game.level(), game.board(0).grid());
    json::array legal;
    for (const auto& [from, to] : game.legal(0).list()) legal.push_back(json::array{from.x, from.y, to.x, to.y});
    out["legal"] = legal;
}

json::value over(const Game& game) {
    const auto& ending = game.ending();
    if (!ending) return nullptr;
    if (ending->reason == EndReason::stuck) return "stuck";
    return ending->seats[0].verdict == Verdict::won ? "won" : "lost";
}

json::array trace_waves(const Level& level, const std::vector<Wave>& waves, Grid& grid) {
    json::array traced;
    for (const Wave& wave : waves) {
        MATCH3_CHECK(apply(grid, wave));
        json::array cleared;
        for (const Position at : wave.cleared) cleared.push_back(json::array{at.x, at.y});
        traced.push_back(
            json::object{{"cleared", cleared}, {"points", wave.points}, {"board", board_json(level, grid)}});
    }
    return traced;
}

json::object trace_move(Game& game, Swap swap) {
    // The boards between waves come from the diff, as they do on a client.
    Grid grid = game.board(0).grid();
    Diff diff;
    const auto outcome = game.play({.what = swap}, &diff);
    if (!outcome) return {{"refused", name(outcome.error())}};

    MATCH3_CHECK(apply(grid, swap));
    json::object move{{"waves", trace_waves(game.level(), diff.waves, grid)}, {"shuffled", outcome->shuffled}};
    if (!diff.finale.empty()) move["finale"] = trace_waves(game.level(), diff.finale, grid);
    move["score"] = game.standing(0).score;
    move["over"] = over(game);
    add_position(game, move);
    return move;
}

void print_legal(const json::value& legal) {
    fmt::print("Legal swaps:");
    for (const json::value& swap : legal.as_array()) {
        const auto part = [&](std::size_t i) { return swap.at(i).as_int64(); };
        fmt::print(" {},{}:{},{}", part(0), part(1), part(2), part(3));
    }
    fmt::print("\n");
}

void print_wave(const char* label, std::size_t number, const json::value& wave) {
    fmt::print("{} {} clears {} blocks for {} points:\n", label, number, wave.at("cleared").as_array().size(),
               wave.at("points").as_uint64());
    print_board(wave.at("board"));
}

void print_move(const json::object& move) {
    if (move.contains("refused")) return fmt::print("Refused: {}\n", move.at("refused").as_string().c_str());
    const json::array& waves = move.at("waves").as_array();
    for (std::size_t i = 0; i < waves.size(); ++i) print_wave("Wave", i + 1, waves[i]);
    if (const json::value* finale = move.if_contains("finale")) {
        fmt::print("The moves left become specials:\n");
        print_board(finale->at(0).at("board"));
        for (std::size_t i = 1; i < finale->as_array().size(); ++i) print_wave("Finale wave", i, finale->at(i));
    }
    if (move.at("shuffled").as_bool()) {
        fmt::print("Shuffled:\n");
        print_board(move.at("board"));
    }
    fmt::print("Score: {}\n", move.at("score").as_uint64());
    if (move.at("over").is_null()) return print_legal(move.at("legal"));
    fmt::print("Game over: {}\n", move.at("over").as_string().c_str());
}

}  // namespace

int trace(const TraceOptions& options, bool as_json) {
    const LevelFile file = find_level(options.level);
    Game game(file.level, Mode::solo, seed_from(options.seed), {}, Clock::stopped);
    json::object whole;
    add_position(game, whole);
    whole["board"] = board_with_terrain_json(game.level(), game.board(0).grid());
    json::array moves;
    for (const std::string& swap : options.swaps) moves.push_back(trace_move(game, parse_swap(swap)));
    whole["moves"] = moves;

    if (as_json) {
        fmt::print("{}\n", json::serialize(whole));
        return 0;
    }
    fmt::print("{}\n", file.look.title);
    print_board(whole["board"]);
    print_legal(whole["legal"]);
    for (std::size_t i = 0; i < moves.size(); ++i) {
        fmt::print("\nSwap {}\n", options.swaps[i]);
        print_move(moves[i].as_object());
    }
    return 0;
}

}  // namespace match3::tools
