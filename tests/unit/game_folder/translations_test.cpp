#include "match3/game_folder/translations.hpp"

#include "tests/unit/game_folder/small_game.hpp"

namespace match3 {
namespace {

using testing::Contains;
using testing::Key;
using testing::Not;
using testing::Pair;

TEST(Translations, ATagIsWrittenInOneWay) {
    EXPECT_EQ(language_tag("pt_br"), "pt-BR");
    EXPECT_EQ(language_tag("ZH-hant-tw"), "zh-Hant-TW");
    EXPECT_EQ(language_tag("es-419"), "es-419");
    for (const char* text : {"", "german", "de-", "d", "de.AT", "../de"})
        EXPECT_EQ(language_tag(text), std::nullopt) << text;
}

TEST(Translations, ATextComesFromTheRegionTheLanguageEnglishOrTheLevel) {
    const GameFolder game = sound_game(
        {{"languages/ES_mx.json", "\xef\xbb\xbf{\"level\": {\"pond\": {\"name\": \"Charca\", \"tip\": \"\"}}}"},
         {"languages/es.json", R"({"level.pond.name": "Estanque", "level.pond.tip": "Cambia."})"},
         {"languages/en.json", R"({"chapter.First steps": "Beginning"})"}});
    const Translator mexican(game, "es-mx");
    EXPECT_EQ(mexican.title("pond", level_in(game, "pond").look), "Charca");
    EXPECT_EQ(mexican.tip("pond", level_in(game, "pond").look), "Cambia.");
    EXPECT_EQ(mexican.name(game.chapters[0]), "Beginning");
    EXPECT_EQ(mexican.title("cave", level_in(game, "cave").look), "Cave");
    EXPECT_EQ(Translator(game, "no such tag").title("pond", level_in(game, "pond").look), "Pond");
    EXPECT_THAT(game.app.languages, Contains("es-MX"));
    EXPECT_THAT(game.public_files, Contains(Key("languages/es-MX.json")));
}

TEST(Translations, AGameThatIsWrittenInAnotherLanguageKeepsItsOwnTexts) {
    const GameFolder game = sound_game({{"game.toml", "name = 'Teich'\nlanguages = ['de', 'en', 'es']\n" + one_chapter},
                                        {"levels/pond.toml", "name = 'Der Teich'\nmoves = 5"},
                                        {"languages/en.json", R"({"level.pond.name": "The pond"})"}});
    const auto title_in = [&](const char* tag) {
        return Translator(game, tag).title("pond", level_in(game, "pond").look);
    };
    EXPECT_THAT((Lines{title_in("de"), title_in(""), title_in("en"), title_in("es")}),
                ElementsAre("Der Teich", "Der Teich", "The pond", "The pond"));
    EXPECT_THAT(untranslated(game, "de"), Not(Contains(Key("level.cave.name"))));
    EXPECT_THAT(untranslated(game, "en"), ElementsAre(Key("chapter.First steps"), Key("level.cave.name")));
}

TEST(Translations, ThemesAndNamedLeaderboardsHaveKeysToo) {
    const GameFolder game = sound_game(
        {{"themes/pond.json", "{}"}, {"languages/de.json", R"({"theme.pond": "Teich", "leaderboard.cup": "Pokal"})"}});
    EXPECT_THAT(untranslated(game, "de"), Not(Contains(Key("theme.pond"))));
    EXPECT_THAT(untranslated(game, "es"), Contains(Pair("theme.pond", "Pond")));
}

TEST(Translations, EveryMistakeIsNamedWithItsLine) {
    EXPECT_THAT(findings_with("languages/fr.json", R"({
        "action.okk": "Bien",
        "action.ok_other": "Bien",
        "ending.points": "Coups",
        "ending.points_few": "{{count}} coups",
        "banner.attack": "Attaque {{ pionts }}",
        "level.retired.name": "Ancien",
        "action.play": 1,
        "action": { "okk": "Bien" }
    })"),
                ElementsAre(R"(mistake languages/fr.json:2: unknown message "action.okk"; did you mean "action.ok"?)",
                            R"(mistake languages/fr.json:3: "action.ok" has no plural forms)",
                            StartsWith(R"(mistake languages/fr.json:4: "ending.points" needs plural forms)"),
                            "mistake languages/fr.json:5: this language has no plural form _few",
                            R"(mistake languages/fr.json:5: a plural also needs "ending.points_other")",
                            HasSubstr(R"(:6: "banner.attack": unknown placeholder "pionts")"),
                            HasSubstr(R"(:6: "banner.attack" leaves out {{points}})"),
                            StartsWith("warning languages/fr.json:7: unknown message"),
                            R"(refusal languages/fr.json:8: "action.play" must be text in quotes)",
                            R"(refusal languages/fr.json:9: "action.okk" is also on line 2)"));
    EXPECT_THAT(findings_with("languages/french.json", "{}"), ElementsAre(HasSubstr("named by its language's tag")));
}

TEST(Translations, WhatFallsBackToEnglishIsListed) {
    const GameFolder game = sound_game(
        {{"languages/de.json", R"({"level.pond.name": "Teich"})"},
         {"languages/pl.json", R"({"action.ok": "OK", "ending.points_one": "ruch", "ending.points_other": "ruchu"})"}});
    EXPECT_THAT(untranslated(game, "de"),
                ElementsAre(Pair("chapter.First steps", "First steps"), Pair("level.cave.name", "Cave"),
                            Pair("level.pond.tip", "Swap.")));
    EXPECT_THAT(untranslated(game, "en"), IsEmpty());
    const Messages polish = untranslated(game, "pl");
    for (const char* key : {"action.play", "ending.points_few", "ending.points_many"})
        EXPECT_THAT(polish, Contains(Key(key)));
    for (const char* key : {"action.ok", "ending.points_one"}) EXPECT_THAT(polish, Not(Contains(Key(key))));
}

}  // namespace
}  // namespace match3
