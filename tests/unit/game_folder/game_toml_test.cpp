#include "match3/game_folder/client_version.hpp"
#include "tests/unit/game_folder/small_game.hpp"

namespace match3 {
namespace {

/// With `text` from line 2, between the name and the chapter.
Lines findings_of(const std::string& text) {
    return findings_with("game.toml", "name = 'Frog Pond'\n" + text + "\n" + one_chapter);
}

TEST(GameToml, NeedsOnlyANameAndAChapter) {
    const GameFolder game = sound_game({});
    EXPECT_EQ(game.app.short_name, "Frog Pond");
    EXPECT_THAT(game.app.themes, IsEmpty());
    EXPECT_THAT(game.app.languages, ElementsAre("en", "ar", "de", "es", "ja"));
    EXPECT_THAT(game.chapters.at(0).levels, ElementsAre("pond", "cave"));
    EXPECT_EQ(game.levels.size(), 3U);
    for (const Mode mode : {Mode::timed, Mode::race, Mode::duel})
        EXPECT_EQ(level_in(game, game.mode_levels.at(mode)).look.title, "Frog Pond");
}

TEST(GameToml, TheBuiltInGameIsSoundAndItsCampaignIsTheOneThatTheToolsRate) {
    const CheckedGame checked = check_game_folder("");
    EXPECT_THAT(lines_of(checked), IsEmpty());
    Lines played;
    for (const Chapter& chapter : checked.game.chapters)
        played.insert(played.end(), chapter.levels.begin(), chapter.levels.end());
    Lines rated;
    for (const LevelFile& level : load_levels()) {
        if (level.in_campaign) rated.push_back(level.id);
    }
    EXPECT_EQ(played, rated);
}

TEST(GameToml, EveryKeyIsRead) {
    const GameFolder game = sound_game({{"pictures/a.png", png(192, 192)},
                                        {"pictures/b.svg", svg_start + "</svg>"},
                                        {"themes/Night.JSON", "{}"},
                                        {"themes/pond.json", R"({"page": {"sky-top": "#0A3"}})"},
                                        {"levels/extra/open.toml", ""},
                                        {"game.toml", R"(
        name = "Frog Pond"
        short_name = "Frogs"
        description = "Hop."
        theme = "pond"
        logo = "pictures/b.svg"
        languages = ["de_at", "en"]
        icons = { favicon = "pictures/b.svg", app = ["pictures/a.png"], apple = "pictures/a.png" }
        colors = { background = "#FFAA00" }
        links = { privacy = "https://example.com/p", terms = "http://example.com/t", support = "mailto:a@example.com" }
        client = { oldest = "1.2", app_store = "https://example.com/a", play_store = "https://example.com/g" }
        practice.levels = ["open", "pond"]
        daily.levels = ["cave"]
        duel.level = "open"
        [[chapters]]
        name = "One"
        levels = ["pond"]
        [[chapters]]
        name = "Two"
        levels = ["cave"]
        gate = 3
        theme = "night")"}});
    const AppInfo& app = game.app;
    EXPECT_THAT((Lines{app.short_name, app.description, app.logo, app.theme_color, app.background_color}),
                ElementsAre("Frogs", "Hop.", "pictures/b.svg", "#00aa33", "#ffaa00"));
    EXPECT_THAT((Lines{app.privacy, app.terms, app.support, app.app_store, app.play_store, app.version}),
                ElementsAre("https://example.com/p", "http://example.com/t", "mailto:a@example.com",
                            "https://example.com/a", "https://example.com/g", "1.2"));
    EXPECT_THAT(app.languages, ElementsAre("de-AT", "en"));
    EXPECT_THAT(app.themes, ElementsAre("night", "pond"));
    ASSERT_EQ(app.icons.size(), 3U);
    EXPECT_EQ(app.icons[0].type, "image/svg+xml");
    EXPECT_EQ(app.icons[1].width, 192);
    EXPECT_THAT(game.practice, ElementsAre("open", "pond"));
    EXPECT_THAT(game.daily, ElementsAre("cave"));
    EXPECT_EQ(game.mode_levels.at(Mode::duel), "open");
    EXPECT_EQ(game.chapters.at(1).gate, 3U);
    EXPECT_EQ(level_in(game, "pond").look.theme, "pond");
    EXPECT_EQ(level_in(game, "cave").look.theme, "night");
    Lines served;
    for (const auto& [path, bytes] : game.public_files) served.push_back(path);
    EXPECT_THAT(served, ElementsAre("pictures/a.png", "pictures/b.svg", "themes/night.json", "themes/pond.json"));
}

TEST(GameToml, NamesEveryMistakeWithItsLine) {
    EXPECT_THAT(
        findings_with("game.toml", R"x(name = "Frog Pond"
        nmae = 1
        theme = "swamp"
        [links]
        terms = "javascript:alert(1)"
        [[chapters]]
        name = "One"
        levels = ["pond",
                  "caev",
                  "pond"]
        [[chapters]]
        gate = 10
        levels = [])x"),
        ElementsAre(R"(refusal game.toml:2: unknown key "nmae"; did you mean "name"?)",
                    R"(refusal game.toml:3: themes/ has no such file: unknown theme "swamp")",
                    StartsWith("refusal game.toml:5: terms must begin with https://"),
                    R"(refusal game.toml:9: levels/ has no such file: unknown level "caev"; did you mean "cave"?)",
                    R"(refusal game.toml:10: "pond" is listed already, on line 8)",
                    "refusal game.toml:11: the chapter needs a name",
                    StartsWith("refusal game.toml:12: nobody could pass a gate of 10 stars"),
                    StartsWith("refusal game.toml:13: the chapter needs levels")));
}

TEST(GameToml, RefusesWhatCouldNotWork) {
    for (const auto& [text, cause] : std::map<std::string, std::string>{
             {"client = { version = '1.9', oldest = '1.10' }", "version is below oldest"},
             {"client.oldest = 1.2", "oldest must be text in quotes"},
             {"client.oldest = 'new'", "oldest must be up to four numbers"},
             {"colors.theme = 'red'", "theme must be a color"},
             {"languages = ['fr']", "there is no languages/fr.json"},
             {"languages = ['French']", "not a language's tag"},
             {"logo = '../logo.png'", "unknown picture"},
             {"logo = 'pictures/logo.gif'", "ends with one of .png"},
             {"race.levels = ['pond']", R"(did you mean "level"?)"}}) {
        EXPECT_THAT(findings_of(text),
                    ElementsAre(testing::AllOf(StartsWith("refusal game.toml:2: "), HasSubstr(cause))));
    }
    EXPECT_THAT(findings_with("game.toml", ""), ElementsAre(HasSubstr("needs a name"), HasSubstr("needs a chapter")));
    EXPECT_THAT(findings_with("game.toml", "name = 'A'\n[chapters]"), ElementsAre(HasSubstr("double brackets")));
    EXPECT_THAT(lines_of(check_game({})), ElementsAre(StartsWith("refusal game.toml: the file is missing")));
}

TEST(GameToml, LevelsMustSuitTheirUse) {
    EXPECT_THAT(findings_with("levels/cave.toml", ""), ElementsAre(HasSubstr("campaign level has no end")));
    EXPECT_THAT(findings_of("duel.level = 'pond'"), ElementsAre(StartsWith("refusal levels/pond.toml:3: duel-level")));
    EXPECT_THAT(findings_with("levels/spare.toml", ""),
                ElementsAre(StartsWith("warning levels/spare.toml: game.toml does not list")));
    EXPECT_THAT(findings_with("levels/old/pond.toml", "moves = 1"), ElementsAre(HasSubstr("has the id pond too")));
    EXPECT_THAT(lines_of(check_game(small_game(
                    {{"levels/open.toml", ""}, {"game.toml", "name = 'A'\ndaily.levels = ['open']\n" + one_chapter}}))),
                ElementsAre(HasSubstr("a daily level needs moves or seconds")));
}

TEST(GameToml, IsReadAsPeopleTypeIt) {
    const GameFolder game =
        sound_game({{"pictures/a.png", png(1, 1)},
                    {"themes/pond.json", "{}"},
                    {"game.toml",
                     "\xef\xbb\xbfname = ' Frog Pond '\r\ntheme = 'Pond.json'\r\nlogo = '.\\pictures\\a.png'\r\n\r\n"
                     "[[chapters]]\r\nname = 'A'\r\nlevels = ['Pond', 'levels/cave.toml']\r\n"}});
    EXPECT_THAT((Lines{game.app.name, game.app.theme, game.app.logo}),
                ElementsAre("Frog Pond", "pond", "pictures/a.png"));
    EXPECT_THAT(game.chapters.at(0).levels, ElementsAre("pond", "cave"));
}

TEST(ClientVersion, IsComparedByItsNumbers) {
    EXPECT_TRUE(is_older("1.9", "1.10"));
    EXPECT_FALSE(is_older("1.2", "1.2.0"));
    EXPECT_FALSE(is_older("1.2.0-beta", "1.2"));
    EXPECT_FALSE(is_older("", ""));
    for (const char* none : {"", "x", "1.", "1..2", "1.2.3.4.5", "99999999999"})
        EXPECT_TRUE(is_older(none, "0.0.1")) << none;
}

}  // namespace
}  // namespace match3
