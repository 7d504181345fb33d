#include "match3/game_folder/social.hpp"
#include "tests/unit/game_folder/small_game.hpp"

namespace match3 {
namespace {

/// The tables begin on line 5.
std::string game_with_social(const std::string& tables) {
    return "name = 'Frog Pond'\n" + one_chapter + tables;
}

TEST(SocialToml, AnEmptyTableSwitchesItsPartOn) {
    EXPECT_EQ(sound_game({}).social, nullptr);
    const GameFolder game = sound_game({{"game.toml", game_with_social("[challenges]\n")}});
    EXPECT_EQ(friend_rules(game), nullptr);
    EXPECT_EQ(challenge_rules(game)->days, 3);
}

TEST(SocialToml, AMistakeIsNamedWithItsLine) {
    const std::string tables = "[friends]\nmost = 0\ngift = { lifes = 1 }\n[challenges]\ndays = 31\nhours = 2\n";
    const auto at = [](const std::string& line, const std::string& word) {
        return testing::AllOf(HasSubstr("game.toml:" + line + ":"), HasSubstr(word));
    };
    EXPECT_THAT(findings_with("game.toml", game_with_social(tables)),
                ElementsAre(at("6", "most"), at("7", "lifes"), at("9", "days"), at("10", "hours")));
}

}  // namespace
}  // namespace match3
