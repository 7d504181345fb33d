#include "match3/game_folder/economy.hpp"

#include "match3/game_folder/translations.hpp"
#include "tests/unit/game_folder/small_game.hpp"

namespace match3 {
namespace {

/// With `tables` from line 5.
std::string game_with_tables(const std::string& tables) {
    return "name = 'Frog Pond'\n" + one_chapter + tables;
}

TEST(Economy, ABoosterNeedsNoTableAndTheFilesOrderIsKept) {
    const GameFolder game = sound_game({{"game.toml", game_with_tables(R"(
        [items.lives]
        start = 5
        most = 5
        refill_seconds = 1800
        [items.coins]
        start = 100
        [campaign]
        cost = { lives = 1 }
        [rewards]
        chapter = [{}, { coins = 9 }]
        [offers.hammers]
        price = { coins = 30 }
        gives = { hammer = 3 }
    )")}});
    const Economy& economy = *game.economy;
    EXPECT_THAT(economy.items,
                ElementsAre(testing::Field(&ItemKind::timing, ItemTiming{1'800'000, 5}),
                            testing::Field(&ItemKind::start, 100), testing::Field(&ItemKind::name, "hammer")));
    EXPECT_EQ(economy.campaign_cost, (Items{{"lives", 1}}));
    EXPECT_EQ(economy.offers.at(0).gives, (Items{{"hammer", 3}}));
    EXPECT_EQ(economy.chapter.at(0), Items());
    EXPECT_EQ(economy.chapter.at(7), (Items{{"coins", 9}}));
    EXPECT_THAT(sound_game({}).economy->items, IsEmpty());
}

TEST(Economy, EachMistakeIsNamedWithItsLine) {
    const std::pair<const char*, const char*> mistakes[] = {
        {"[campaign]\ncost = { coin = 1 }", R"(:7: there is no such table in [items]: unknown item "coin")"},
        {"[campaign]\ncost = { coins = 0 }", ":7: the amount of coins must be a whole number from 1"},
        {"[campaign]\ncost = 1", ":7: cost must be a table"},
        {"strat = 5", R"(:6: unknown key "strat")"},
        {"start = -1", ":6: start must be a whole number from 0"},
        {"most = 5", ":5: most is as far as the item refills"},
        {"refill_seconds = 5", ":5: an item that refills needs a most"},
        {"picture = 'pictures/none.png'", ":6: "},
        {"[items.'a b']", ":6: the name of an item is 1 to 40"},
        {"[items.spell]\nunlimited = 'lifes'", R"(:7: there is no such table in [items]: unknown item "lifes")"},
        {"[items.spell]\nunlimited = 'coins'\n[campaign]\ncost = { spell = 1 }", R"(:9: "spell" is a spell)"},
        {"[continues]\nmoves = 3", ":6: continues need prices"},
        {"[continues]\nprices = [{ coins = 1 },\n{}]", ":8: prices needs an item"},
        {"[offers.a]\ngives = { hammer = 1 }", ":6: the offer needs a price"},
        {"[offers.a]\nprice = { coins = 1 }\ngives = { coins = 2 }", R"(:8: the offer both costs and gives "coins")"},
    };
    for (const auto& [tables, problem] : mistakes) {
        EXPECT_THAT(findings_with("game.toml", game_with_tables("[items.coins]\n" + std::string(tables))),
                    ElementsAre(StartsWith("refusal game.toml" + std::string(problem))));
    }
}

TEST(Economy, NamesOfItemsAndOffersCanBeTranslated) {
    const GameFolder game =
        sound_game({{"game.toml", game_with_tables("[items.coins]\nname = 'Flies'\n[offers.kit]\nname = 'Kit'\n"
                                                   "price = { coins = 1 }\ngives = { row = 1 }")},
                    {"languages/de.json", R"({"shop.kit": "Paket"})"}});
    const Messages missing = untranslated(game, "de");
    EXPECT_EQ(missing.at("item.coins"), "Flies");
    EXPECT_FALSE(missing.contains("shop.kit"));
}

}  // namespace
}  // namespace match3
