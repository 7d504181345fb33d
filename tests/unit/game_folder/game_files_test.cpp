// Which files belong to a game, and whether its pictures and sounds are what they claim to be.

#include "tests/unit/core/level_folder.hpp"
#include "tests/unit/game_folder/small_game.hpp"

namespace match3 {
namespace {

using namespace std::string_literals;

Lines findings_in_svg(const std::string& inside) {
    return findings_with("pictures/a.svg", svg_start + "\n" + inside + "</svg>");
}

TEST(GamePictures, MustBeWhatTheirNamesSay) {
    const std::string webp = "RIFF\x16\0\0\0WEBPVP8X\n\0\0\0\0\0\0\0\x3f\0\0\x3f\0\0"s;
    sound_game({{"pictures/a.PNG", png(4096, 1)},
                {"pictures/deep/b.webp", webp},
                {"pictures/c.jpeg", "\xff\xd8\xff"},
                {"sounds/a.mp3", "ID3"},
                {"sounds/b.mp3", "\xff\xfb"},
                {"sounds/c.opus", "OggS"},
                {"sounds/d.wav", "RIFF....WAVE"},
                {"sounds/e.m4a", "....ftyp"}});
    for (const auto& [path, bytes, cause] : std::vector<std::array<std::string, 3>>{
             {"pictures/a.png", webp, "those of a .webp file"},
             {"pictures/a.svg", png(1, 1), "those of a .png file"},
             {"pictures/a.png", svg_start + "</svg>", "holds something else"},
             {"pictures/a.png", png(9, 9).substr(0, 26), "cut short"},
             {"pictures/a.webp", webp.substr(0, 20), "cut short"},
             {"pictures/a.png", png(4097, 9), "4097 by 9 pixels"},
             {"pictures/a.png", png(1, 1) + std::string(2 * 1024 * 1024, ' '), "over 2048 KB"},
             {"pictures/a b.png", png(1, 1), "no spaces"},
             {"pictures/../a.png", png(1, 1), "no part of a game"},
             {"index.html", "", "no part of a game"},
             {"sounds/a.ogg", "", "it is empty"},
             {"sounds/a.mp3", "version https://git-lfs.github.com/spec/v1", "Git LFS"}}) {
        EXPECT_THAT(findings_with(path, bytes),
                    ElementsAre(testing::AllOf(StartsWith("refusal " + path), HasSubstr(cause))));
    }
}

TEST(GamePictures, AnSvgHoldsNoScriptAndNamesNoOtherFile) {
    for (const char* inside :
         {"<script>a()</script>", R"(<s:script xmlns:s="http://www.w3.org/2000/svg"/>)", R"x(<g onload="a()"/>)x",
          "<foreignObject/>", R"(<iframe xmlns="http://www.w3.org/1999/xhtml"/>)",
          R"x(<a x:href="&#106;avascript:a()"/>)x", R"(<image href="other.png"/>)",
          R"(<use href="data:image/svg+xml,x"/>)", R"(<set attributeName="x:href" to="a"/>)",
          R"x(<g fill="URL( 'https://example.com/a')"/>)x", "<style>@imp<!-- -->ort 'a.css';</style>",
          R"(<style>a { fill: \75rl(a) }</style>)", R"(<?xml-stylesheet href="a.xsl"?>)", "<g>"}) {
        EXPECT_THAT(findings_in_svg(inside), ElementsAre(StartsWith("refusal pictures/a.svg:2: "))) << inside;
    }
    EXPECT_THAT(
        findings_with("pictures/a.svg", "<!DOCTYPE svg [<!ENTITY e SYSTEM 'other.txt'>]>" + svg_start + "&e;</svg>"),
        ElementsAre(HasSubstr("refers to")));
    EXPECT_THAT(
        findings_with("pictures/a.svg", "<!DOCTYPE svg [<!ENTITY e '&#60;script/>'>]>" + svg_start + "&e;</svg>"),
        ElementsAre(HasSubstr("<script>")));
    EXPECT_THAT(findings_with("pictures/a.svg", "<svg/>"), ElementsAre(HasSubstr("xmlns")));
}

TEST(GamePictures, AnSvgFromADrawingProgramIsFine) {
    EXPECT_THAT(findings_with("pictures/a.svg", R"x(<?xml version="1.0" encoding="UTF-8"?>
        <!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "http://www.w3.org/Graphics/SVG/1.1/DTD/svg11.dtd"
          [<!ENTITY ns "http://www.w3.org/2000/svg">]>
        <svg xmlns="&ns;" xmlns:i="http://example.com/i" i:export-filename="C:\art\a.png" i:only_selected="true">
          <metadata><r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" r:about="http://example.com"/></metadata>
          <style><![CDATA[.a { fill: url("#shine") }]]></style>
          <use href="#a" opacity="1"/><image href="data:image/png;base64,AAAA"/>
        </svg>)x"),
                IsEmpty());
}

class GameOnDisk : public LevelFolder {
protected:
    void SetUp() override {
        LevelFolder::SetUp();
        for (const auto& [path, bytes] : small_game()) write("game/" + path, bytes);
    }

    CheckedGame check(const GameOptions& options = {}) { return check_game_folder(folder_ + "/game", options); }
};

TEST_F(GameOnDisk, HasOnlyTheFilesThatBelongToIt) {
    for (const char* path :
         {"README.md", ".git/config", "art/a.png", "pictures/a.psd", "pictures/.b.png", "levels/.drafts/a.toml"})
        write("game/"s + path, "private");
    write("game/Themes/a.json", "{}");
    const FolderReading reading = read_game_files(folder_ + "/game");
    EXPECT_EQ(reading.files, small_game({{"themes/a.json", "{}"}}));
    EXPECT_THAT(reading.findings, IsEmpty());
    EXPECT_THROW(std::ignore = read_game_files(folder_ + "/missing"), UnreadableFile);
}

TEST_F(GameOnDisk, NamesAFileThatItPassesOver) {
    write("game/levels/new.toml.txt", "");
    EXPECT_THAT(lines_of(check()), ElementsAre("mistake " + folder_ +
                                               "/game/levels/new.toml.txt: not loaded, since its name ends with .txt"));
}

TEST_F(GameOnDisk, FollowsLinksOnlyWithinItself) {
    write("outside.json", "{}");
    write("game/..data/a.json", "{}");
    std::filesystem::create_directory_symlink("..data", folder_ + "/game/themes");
    EXPECT_THAT(check().game.app.themes, ElementsAre("a"));
    std::filesystem::create_symlink(folder_ + "/outside.json", folder_ + "/game/..data/b.json");
    EXPECT_THAT(lines_of(check()), ElementsAre(HasSubstr("themes/b.json: this link leads out of the folder")));
}

TEST_F(GameOnDisk, TakesMoreLevelsAndThemesFromAServersFolders) {
    write("game/game.toml",
          "name = 'A'\n[[chapters]]\nname = 'B'\nlevels = ['cave']\n[[chapters]]\nname = 'C'\nlevels = ['pond']");
    for (const char* path : {"campaign/a.toml", "campaign/m.toml", "campaign/z.toml", "pond.toml", "free.toml"})
        write("levels/"s + path, "moves = 9\ntheme = 'ember'");
    write("themes/ember.json", R"({"pgae": {}})");
    const CheckedGame checked = check({.levels = folder_ + "/levels", .themes = folder_ + "/themes"});
    EXPECT_THAT(lines_of(checked), ElementsAre(StartsWith("mistake " + folder_ + "/themes/ember.json:1: unknown key")));
    EXPECT_THAT(checked.game.chapters.at(0).levels, ElementsAre("a", "cave"));
    EXPECT_THAT(checked.game.chapters.at(1).levels, ElementsAre("m", "pond", "z"));
    EXPECT_THAT(checked.game.practice, ElementsAre("free"));
    EXPECT_EQ(level_in(checked.game, "pond").level->spec().moves, 9U);
    EXPECT_EQ(checked.game.app.theme, "");
}

}  // namespace
}  // namespace match3
