#include "match3/game_folder/experiments.hpp"

#include "tests/unit/game_folder/small_game.hpp"

namespace match3 {
namespace {

const std::string shop_tables =
    "[items.coins]\nstart = 100\n[offers.hammers]\nprice = { coins = 30 }\ngives = { hammer = 3 }\n";

/// With `text` from line 10.
GameFiles experimenting(const std::string& text) {
    return {{"game.toml", "name = 'Frog Pond'\n" + one_chapter + shop_tables + text},
            {"levels/easy.toml", "moves = 9"}};
}

Lines refusals_of(const std::string& text, GameFiles more = {}) {
    more.merge(experimenting(text));
    Lines lines = lines_of(check_game(small_game(std::move(more))));
    std::erase_if(lines, [](const std::string& line) { return line.starts_with("warning"); });
    return lines;
}

Experiment split_between(std::vector<Arm> arms, const std::string& name = "test") {
    return {.name = name, .arms = std::move(arms)};
}

TEST(ExperimentsToml, AnArmPlaysAnotherFileOfTheLevel) {
    const GameFolder game = sound_game(experimenting(
        "[experiments.easier]\nlevel = 'cave'\ndays = 3\narms.today = { share = 9 }\narms.easy = { level = 'easy' }"));
    const Experiment& experiment = experiments_of(game)[0];
    EXPECT_EQ(experiment.days, 3U);
    EXPECT_THAT(experiment.arms, ElementsAre(testing::FieldsAre("today", 9, "cave", IsEmpty(), 13),
                                             testing::FieldsAre("easy", 1, "easy", IsEmpty(), 14)));
    EXPECT_EQ(economy_for(game, "ada"), game.economy.get());
}

TEST(ExperimentsToml, APlayerHasThePricesAndRewardsOfAllTheirArmsAndTheRestAsItIs) {
    const GameFolder game = check_game(small_game(experimenting(R"(
        [experiments.price.arms.control]
        [experiments.price.arms.cheap]
        offers.hammers.price = { coins = 20 }
        [experiments.gifts]
        arms.control = {}
        arms.rich.items.coins.start = 500
        arms.paid.rewards.first_win = { coins = 5 }
    )")))
                                .game;
    std::set<const Economy*> seen;
    for (int number = 0; number < 100; ++number) {
        const std::string player = std::to_string(number);
        const Economy& economy = *economy_for(game, player);
        const std::size_t gifts = experiments_of(game)[1].arm_of(player);
        EXPECT_EQ(economy.offers.at(0).price,
                  (Items{{"coins", experiments_of(game)[0].arm_of(player) == 1 ? 20 : 30}}));
        EXPECT_EQ(economy.offers.at(0).gives, (Items{{"hammer", 3}}));
        EXPECT_EQ(economy.find_item("coins")->start, gifts == 1 ? 500 : 100);
        EXPECT_EQ(economy.first_win.at(0).size(), gifts == 2 ? 1U : 0U);
        seen.insert(&economy);
    }
    EXPECT_EQ(seen.size(), 6U);
    EXPECT_EQ(game.economy->offers.at(0).price.at("coins"), 30);
}

TEST(ExperimentsToml, EachMistakeIsNamedOnceWithItsLine) {
    const std::string two = "[experiments.x]\narms.a = {}\n";
    const std::string on_cave = "[experiments.x]\nlevel = 'cave'\narms.a = {}\n";
    const std::vector<std::tuple<std::string, int, std::string>> mistakes{
        {"[[experiments]]", 10, "single brackets"},
        {"[experiments.x]", 10, "needs 2 to 10 arms"},
        {two, 11, "needs 2 to 10 arms"},
        {"[experiments.'a b']", 10, "letters, digits"},
        {two + "arms.b = 3", 12, "an arm"},
        {two + "arms.b.share = 0", 12, "share"},
        {two + "arms.b.shar = 1", 12, "share"},
        {two + "arms.b = {}\ndays = 1", 13, "days"},
        {two + "arms.b.level = 'easy'", 12, "which level this one stands in for"},
        {two + "arms.b.offers.hammers.price = { gems = 1 }", 12, "gems"},
        {two + "arms.b.offers.hammers.prize = { coins = 1 }", 12, "price"},
        {two + "arms.b.offers.new.price = { coins = 1 }", 12, "something to give"},
        {two + "arms.b.items.gems.start = 1", 12, "cannot add an item"},
        {two + "arms.b.rewards = {}", 12, "sets nothing"},
        {two + "arms.b.items.coins.start = 1\n[experiments.y]\narms.a = {}\narms.b.items.coins.start = 2", 15,
         "on line 10 sets"},
        {"[experiments.x]\nlevel = 'easy'\narms = { a = {}, b = {} }", 11, "must be in a chapter"},
        {on_cave + "arms.b.level = 'eesy'", 13, "easy"},
        {on_cave + "arms.b = {}", 13, "share a leaderboard"},
        {on_cave + "arms.b = { level = 'easy', items.coins.start = 1 }", 13, "either a level or prices"},
        {on_cave + "arms.b.level = 'easy'\n[experiments.y]\nlevel = 'cave'\narms = { a = {}, b = {} }", 15, "already"},
    };
    for (const auto& [text, line, cause] : mistakes) {
        EXPECT_THAT(refusals_of(text),
                    ElementsAre(testing::AllOf(StartsWith("refusal game.toml:" + std::to_string(line) + ":"),
                                               HasSubstr(cause))))
            << text;
    }
    EXPECT_THAT(refusals_of(on_cave + "arms.b.level = 'easy'", {{"levels/easy.toml", "moves = 6\nstars = [1, 2, 3]"}}),
                ElementsAre(HasSubstr("share a leaderboard")));
}

TEST(Arms, GetTheirSharesWhateverTheirOrderAndTheOtherExperiments) {
    const Experiment experiment = split_between({{"a", 3}, {"b", 1}});
    const Experiment reordered = split_between({{"b", 1}, {"a", 3}});
    const Experiment other = split_between({{"a", 3}, {"b", 1}}, "other");
    int in_b = 0;
    int in_both = 0;
    for (int number = 0; number < 4'000; ++number) {
        const std::string player = std::to_string(number);
        EXPECT_EQ(reordered.arm_of(player), 1 - experiment.arm_of(player));
        in_b += static_cast<int>(experiment.arm_of(player));
        in_both += static_cast<int>(experiment.arm_of(player) * other.arm_of(player));
    }
    EXPECT_NEAR(in_b, 1'000, 100);
    EXPECT_NEAR(in_both, 250, 60);
}

// Worked out with another program. An upgrade must not move anybody.
TEST(Arms, AreTheSameInEveryRelease) {
    std::string arms;
    for (const char player : std::string("0123456789abcdef"))
        arms += std::to_string(split_between({{"a", 1}, {"b", 2}, {"c", 1}}).arm_of(std::string(16, player)));
    EXPECT_EQ(arms, "1022111200011210");
}

}  // namespace
}  // namespace match3
