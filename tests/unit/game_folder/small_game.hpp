#pragma once

#include <gmock/gmock.h>

#include "match3/game_folder/game_folder.hpp"

namespace match3 {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;
using Lines = std::vector<std::string>;

inline const std::string svg_start =
    R"(<svg xmlns="http://www.w3.org/2000/svg" xmlns:x="http://www.w3.org/1999/xlink">)";
inline const std::string one_chapter = "[[chapters]]\nname = 'First steps'\nlevels = ['pond', 'cave']\n";

/// The least that a game has, with `more` in place of or beside its files.
inline GameFiles small_game(GameFiles more = {}) {
    more.insert({{"game.toml", "name = 'Frog Pond'\n" + one_chapter},
                 {"levels/pond.toml", "name = 'Pond'\ntip = 'Swap.'\nmoves = 5"},
                 {"levels/cave.toml", "name = 'Cave'\nmoves = 6"}});
    return more;
}

/// Each as "SEVERITY FILE:LINE: CAUSE".
inline Lines lines_of(const CheckedGame& checked) {
    Lines lines;
    for (const auto& [severity, problem] : checked.findings)
        lines.push_back(std::array{"refusal ", "mistake ", "warning "}[static_cast<int>(severity)] +
                        std::string(problem.what()));
    EXPECT_EQ(checked.refusal.has_value(), testing::Value(lines, testing::Contains(StartsWith("refusal"))));
    return lines;
}

inline Lines findings_with(const std::string& path, const std::string& bytes) {
    return lines_of(check_game(small_game({{path, bytes}})));
}

/// It must have no finding.
inline GameFolder sound_game(GameFiles more) {
    CheckedGame checked = check_game(small_game(std::move(more)));
    EXPECT_THAT(lines_of(checked), IsEmpty());
    return std::move(checked.game);
}

inline const LevelFile& level_in(const GameFolder& game, const std::string& id) {
    return game.levels.at(std::ranges::find(game.levels, id, &LevelFile::id) - game.levels.begin());
}

/// As much of a PNG as the check reads.
inline std::string png(int width, int height) {
    using namespace std::string_literals;
    const auto number = [](int value) { return "\0\0"s + static_cast<char>(value >> 8) + static_cast<char>(value); };
    return "\x89PNG\r\n\x1a\n\0\0\0\rIHDR"s + number(width) + number(height) + "....IEND\xae\x42\x60\x82";
}

}  // namespace match3
