#include "tests/unit/replay/mixed_levels.hpp"

#include <vector>

#include "match3/level_file/level_file.hpp"

namespace match3 {

std::string MixedLevels::one_of(std::initializer_list<const char*> choices) {
    return choices.begin()[below(static_cast<int>(choices.size()))];
}

std::string MixedLevels::cell() {
    if (below(25) == 0) return one_of({".", "_", "_~", ".+_"});
    std::string token =
        below(5) != 0 ? "?" : one_of({"X2", "XR2", "X*1", "#", "%",  "$",  "MAIL", "NEST", "EGG", "-",
                                      "|",  "*",   "^",   "@", "?-", "?*", "?^",   "?!40", "HAT", "SHY"});
    if (below(10) == 0) token += one_of({"+LOCK", "+LOCK3", "+ICE", "+ICE2"});
    if (below(4) == 0) token += one_of({"~", "~~~", "+GRASS2", "+MOSS", "+CARPET", "+CARPET", "+JAM"});
    if (below(12) == 0) token += one_of({"+|", "+_"});
    if (below(25) == 0) token += one_of({"+SPAWN", "+GUN", "+DRY"});
    if (below(12) == 0 && token[0] == '?') token += "=";
    return token;
}

std::string MixedLevels::board() {
    const int width = 4 + below(9);
    const int height = 4 + below(9);
    std::vector<std::string> cells(static_cast<std::size_t>(width) * height);
    for (std::string& each : cells) each = cell();
    const auto anywhere = [&] { return below(width - 1) + width * below(height - 1); };
    if (below(2) == 0) {
        const int at = anywhere();
        for (const int each : {at, at + 1}) cells[each] = one_of({"?~", "?+GRASS"}) + "+T1";
    }
    for (int boxes = below(3); boxes > 0; --boxes) {
        const int at = anywhere();
        const std::string box = one_of({"BOX1", "BOX3~", "BOX2+ICE", "OVEN"});
        for (const int each : {at, at + 1, at + width, at + width + 1}) cells[each] = box;
    }
    for (int portal = below(5); portal > 0; --portal) {
        for (const char* end : {"+IN", "+OUT"}) cells[below(width * height)] += end + std::to_string(portal);
    }
    std::string text;
    for (int i = 0; i < width * height; ++i) text += cells[i] + (i % width == width - 1 ? "\n" : " ");
    return text;
}

std::string MixedLevels::text() {
    std::string text = R"(
        rules_version = 2
        moves = 25
        boosters = { hammer = 2, free_swap = 2, shuffle = 1, extra_moves = 1, starting_specials = 1, row = 2, column = 2 }
        floors.JAM = { spreads = "with matches" }
        spawners.GUN = { "$" = { most = 2 }, EGG = { weight = 20, most = 5 } }
        blocks.HAT = { rules = ["swap", "fall"], layers = 2, emits = "R", count = 8 }
        blocks.SHY = { rules = ["fall"], layers = 2, hit_by = "G" }
        blocks.OVEN = { size = [2, 2], layers = 2, emits = "*", count = 2 }
    )";
    const auto add = [&](std::initializer_list<const char*> choices) { text += one_of(choices) + "\n"; };
    add({"colors = 3", "colors = 4", "colors = 4", "colors = 5", "colors = 6"});
    add({"gravity = 'down'", "gravity = 'up'", "gravity = 'left'", "gravity = 'right'", "gravity = 'slide'",
         "gravity = 'slide up'", "gravity = 'slide left'", "gravity = 'slide right'"});
    add({"", "exits = 'catch'"});
    add({"", "tap = true"});
    add({"", "finale = true"});
    add({"", "", "deal = ['R', 'B', 'W']"});
    add({"", "spawn = { '^' = 5, '$' = { weight = 10, most = 3 } }"});
    add({"goal = { collect = { R = 25 } }", "goal = { covers = true }", "goal = { floors = 'all', treasures = 1 }",
         "goal = { collect = { LETTER = 2, G = 30 } }", "goal = { collect = { CARPET = true, BOX = 'all' } }",
         "goal = { ingredients = 2, jelly = 'all' }"});
    return text + "board = '''\n" + board() + "'''";
}

std::shared_ptr<const Level> MixedLevels::level() {
    for (;;) {
        if (const auto level = Level::make(sketch_level(text()))) return *level;
    }
}

Input MixedLevels::input(const Game& game) {
    const Booster booster = all_boosters[below(all_boosters.size())];
    if (game.offer()) return {.what = Boost(Booster::extra_moves)};
    if (below(30) == 0) return {.what = Grant{booster, 1, random_()}};
    if (below(5) != 0) return {.what = game.legal(0).nth(below(game.legal(0).count()))};
    const Position from{below(game.board(0).width()), below(game.board(0).height())};
    return {.what = Boost(booster, {from, {from.x + below(2), from.y + below(2)}})};
}

}  // namespace match3
