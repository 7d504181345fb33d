#include "tests/unit/game_folder/small_game.hpp"

namespace match3 {
namespace {

TEST(ThemeCheck, NamesEveryMistakeWithItsLine) {
    EXPECT_THAT(findings_with("themes/a.json", R"({
        "page": { "sky-tpo": "#fff", "orb": "ff8800" },
        "colors": { "RED": { "paint": ["red"],
                             "outline": "circle" } },
        "tweens": { "fall": { "ms": 0 } },
        "sounds": { "swap": "sounds/swap.ogg" },
        "shadows": {},
        "music": "", "music": ""
    })"),
                ElementsAre(R"(mistake themes/a.json:2: page: unknown key "sky-tpo"; did you mean "sky-top"?)",
                            "mistake themes/a.json:2: page.orb must be a color, such as #ff8800",
                            StartsWith("mistake themes/a.json:3: colors.RED.paint must be three colors"),
                            "mistake themes/a.json:4: colors.RED.outline must be an SVG path",
                            "mistake themes/a.json:5: tweens.fall.ms must be a number from 1 to 5000",
                            R"(refusal themes/a.json:6: sounds.swap: unknown sound "sounds/swap.ogg")",
                            StartsWith(R"(mistake themes/a.json:7: unknown key "shadows")"),
                            "mistake themes/a.json:8: music is given again further down"));
}

TEST(ThemeCheck, APictureIsOneOfTheGamesFiles) {
    const auto findings = [](const std::string& path) {
        return lines_of(check_game(small_game(
            {{"pictures/frog.png", png(9, 9)}, {"themes/a.json", R"({"images": {"bomb": ")" + path + "\"}}"}})));
    };
    for (const char* path : {"pictures/frog.png", "", "data:image/png;base64,AAAA"})
        EXPECT_THAT(findings(path), IsEmpty());
    for (const char* path : {"frog.png", "pictures/Frog.png", "/pictures/frog.png"})
        EXPECT_THAT(findings(path), ElementsAre(HasSubstr(R"(did you mean "pictures/frog.png"?)")));
    EXPECT_THAT(findings("https://example.com/a.png"), ElementsAre(StartsWith("refusal")));
}

TEST(ThemeCheck, BrokenJsonIsRefusedWithItsLine) {
    for (const auto& [text, cause] : std::map<std::string, std::string>{
             {"{\n\"page\": {},\n}", R"(:3: this is not JSON in UTF-8: syntax error at "}")"},
             {"{}\n\n{}", R"(:3: this is not JSON in UTF-8: extra data at "{}")"},
             {"", ":1: this is not JSON in UTF-8: incomplete JSON at the end"},
             {"[]", ":1: a theme is one JSON object, in { and }"},
             {"\xff\xfe{", ":1: the file is in UTF-16; save it as UTF-8"}}) {
        EXPECT_THAT(findings_with("themes/a.json", text), ElementsAre("refusal themes/a.json" + cause));
    }
    EXPECT_EQ(sound_game({{"themes/a.json", "\xef\xbb\xbf{\r\n}\r\n\r\n"}}).public_files.at("themes/a.json"),
              "{\r\n}\r\n\r\n");
}

TEST(ThemeCheck, ALevelsTileComesFromItsThemeTheMainOneOrTheBase) {
    const auto findings = [](const std::string& tile) {
        return lines_of(
            check_game(small_game({{"themes/a.json", R"({"tiles": {"main": {}}})"},
                                   {"themes/b.json", R"({"tiles": {"own": {}}})"},
                                   {"themes/c.json", R"({"tiles": {"other": {}}})"},
                                   {"levels/cave.toml", "moves = 1\ntheme = 'b'\ntile = '" + tile + "'"}})));
    };
    for (const char* tile : {"main", "own", "plain"}) EXPECT_THAT(findings(tile), IsEmpty());
    EXPECT_THAT(findings("other"), ElementsAre(StartsWith("mistake levels/cave.toml:3: unknown tile")));
}

}  // namespace
}  // namespace match3
