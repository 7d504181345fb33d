#include <gmock/gmock.h>

#include <map>

#include "match3/toml_file/file_problem.hpp"
#include "tests/unit/core/level_folder.hpp"
#include "tools/import/drawing.hpp"

namespace match3::tools {
namespace {

using testing::Contains;
using testing::HasSubstr;

/// The level's text, or else the message.
std::string imported(const std::string& text, const std::string& path = "map") {
    try {
        Drawing drawing = read_drawing(text, path, "token");
        return write_level(drawing, path, ".");
    } catch (const FileProblem& problem) {
        return problem.what();
    }
}

std::string board(const std::string& rows) {
    return "board = \"\"\"\n" + rows + "\"\"\"\n";
}

const std::string pond = board("? R  ?\n. X2 G|\n? ?~ B\n");

TEST(ImportSheet, ReadsAGridHoweverItWasSaved) {
    for (const char* text : {
             "?,R,?\n.,X2,G|\n?,?~,B\n",
             "\xef\xbb\xbfsep=;\r\n?;r;?\r\n;x2;g|\r\n?;?~;b",
             "?\tR\t?\r.\tX2\tG|\r?\t?~\tB\r",
             "  ?  R ?\n\n  . X2\xc2\xa0G|\n  ? ?~ B\n",
             "\"?\", \"R\" ,'?\n\".\",\"X2\",\"G|\"\n\"?\",\"?~\",\"B\"\n",
             "\"Level 1, the\npond\",,,\n,,,\n,A,B,C\n1,?,R,?\n2,.,X2,G|\n,,,\n3,?,?~,B\nDrawn in May,,,\n",
             "col1,col2,col3,,notes\n?,R,?,,\n.,X2,G|,,too hard?\n?,?~,B,,\n",
             "?,R,?,Remarks\n.,X2,G|,checked\n?,?~,B,checked\n",
             "| ? | R | ? |\n|---|---|---|\n| . | X2 | G| |\n| ? | ?~ | B |\n",
         }) {
        EXPECT_EQ(imported(text), pond) << text;
    }
    std::string unicode = "\xff\xfe";
    for (const char c : std::string("?\tR\t?\r\n\tX2\tG|\r\n?\t?~\tB\r\n")) unicode += {c, '\0'};
    EXPECT_EQ(imported(unicode), pond);
}

TEST(ImportSheet, TellsTapSpecialsFromTheLinesOfATable) {
    const std::string rockets = "? - ? |\n? - ? |\n? - ? |\n";
    EXPECT_EQ(imported(rockets), board(rockets));
    EXPECT_EQ(imported("| ? | - | ? |\n| --- | --- | --- |\n| ? | ? | ? |\n| ? | ? | ? |\n"),
              board("? - ?\n? ? ?\n? ? ?\n"));
    EXPECT_EQ(imported("Pond - plan B\n?\tR\t?\n\tX2\tG|\n?\t?~\tB\n"), pond);
}

TEST(ImportSheet, TakesSettingsFromRowsAboveTheGrid) {
    const std::string text =
        imported("Name:,\"1 \"\"pond\"\"\",\nMoves,20,\ngoal.jelly,TRUE,\n?,R,?\n.,X2,G|\n?,?~,B\n");
    EXPECT_EQ(text, "name = \"1 \\\"pond\\\"\"\nmoves = 20\ngoal.jelly = true\n" + pond);
}

TEST(ImportSheet, NamesWhatIsWrongInPlaceOfLeavingItOut) {
    EXPECT_THAT(imported("Title\n?,?,?\n?,Z,?\n?,?,?"), HasSubstr("map:3: row 2, column 2: unknown block \"Z\""));
    EXPECT_THAT(imported("Z,Z,Z\n?,?,?\n?,?,?\n?,?,?"), HasSubstr("map:1: row 1, column 1"));
    EXPECT_THAT(imported("Z,Q,?\n?,?,?\n?,?,?\n?,?,?"), HasSubstr("map:1: row 1, column 1"));
    EXPECT_THAT(imported("Z,?,?,?\nZ,?,?,?\nZ,?,?,?"), HasSubstr("map:1: row 1, column 1"));
    EXPECT_THAT(imported("?,?,?,?\n?,?,?\n?,?,?,?"), HasSubstr("map:2: this row has 3 cells, but the longest has 4"));
    EXPECT_THAT(imported("?,?,?\n?,?,?"), HasSubstr("this has 3 by 2"));
    EXPECT_THAT(imported("1,2,3\n4,5,6\n7,8,9"), HasSubstr("found no row of symbols"));
    EXPECT_THAT(imported("PK\3\4"), HasSubstr("save the sheet as CSV"));
    EXPECT_THAT(read_drawing("?,?,?\n,,\n?,?,?\n?,?,?", "", "").notes, Contains(HasSubstr("Left out line 2")));
}

using ImportTiled = LevelFolder;

// Tiles 1 to 9. Each way of naming a symbol is here, and the last has none.
const std::string tiles = R"(
    <tile id="0" type="?"/> <tile id="1" class="R"/> <tile id="3" type="G|"/> <tile id="4" type="?~"/>
    <tile id="2" type="Crate"><properties><property name="Token" value="X2"/></properties></tile>
    <tile id="5" type="b"/> <tile id="6" type="ice2"/> <tile id="7" type="+|"/> <tile id="8"/>)";
const std::string pond_tiles = "1,2,1, 0,3,4, 1,5,6";

std::string tmx(const std::string& layers, const std::string& attributes = "",
                const std::string& tileset = R"(<tileset firstgid="1" name="set">)" + tiles + "</tileset>") {
    return R"(<?xml version="1.0"?><map width="3" height="3" tilewidth="32" tileheight="32" )" + attributes + ">" +
           tileset + layers + "</map>";
}

std::string layer(const std::string& data, const std::string& format = R"(encoding="csv")") {
    return R"(<layer name="L" width="3" height="3"><data )" + format + ">\n" + data + "\n</data></layer>";
}

TEST_F(ImportTiled, ReadsEveryEncodingAndCompression) {
    EXPECT_EQ(imported(tmx(layer(pond_tiles))), pond);
    const std::string elements = R"(<tile gid="1"/><tile gid="2"/><tile gid="1"/><tile/><tile gid="3"/><tile gid="4"/>
                                    <tile gid="1"/><tile gid="5"/><tile gid="6"/>)";
    EXPECT_EQ(imported(tmx(layer(elements, ""))), pond);
    for (const auto& [compression, data] :
         std::map<std::string, std::string>{{"", "AQAAAAIAAAABAAAAAAAAAAMAAAAEAAAAAQAAAAUAAAAGAAAA"},
                                            {"zlib", "eJxjZGBgYAJiRgYIYAZiFiifFYjZgBgAAWwAGA=="},
                                            {"gzip", "H4sIAAAAAAACA2NkYGBgAmJGBghgBmIWKJ8ViNmAGADSigBLJAAAAA=="},
                                            {"zstd", "KLUv/SAk/QAAuAEAAAACAAAAAQADAAAABAUAAAAGAAAAAgAzsx4AEg=="}}) {
        const std::string format = R"(encoding="base64" compression=")" + compression + '"';
        EXPECT_EQ(imported(tmx(layer(data, format))), pond) << compression;
        EXPECT_THAT(imported(tmx(layer(data.substr(0, 24), format))), HasSubstr("map: layer \"L\": it")) << compression;
    }
}

TEST_F(ImportTiled, FlipsTurnOnlyLinesAndWalls) {
    // A red piece with all four bits set, a column line on its diagonal, and walls that face left and up.
    const std::string blocks = layer("1,4026531842,1, 1,1,536870916, 1,1,1");
    const std::string walls = layer("8,0,0, 0,2147483656,0, 0,0,1610612744");
    EXPECT_EQ(imported(tmx(blocks + walls)), board("?+| R ?\n?+| ? G-+_\n?   ? ?\n"));
}

TEST_F(ImportTiled, BlankCellsAndHolesKeepTheirWalls) {
    const std::string tileset = R"(<tileset firstgid="1">)" + tiles + R"(<tile id="9" type=".+dry"/></tileset>)";
    Drawing drawing =
        read_drawing(tmx(layer("10,0,0, 0,0,0, 0,0,3") + layer("8,0,0, 0,8,0, 0,0,0"), "", tileset), "map", "token");
    EXPECT_EQ(write_level(drawing, "map", "?"), board(".+|+DRY ?   ?\n?       ?+| ?\n?       ?   X2\n"));
}

TEST_F(ImportTiled, LayersAddUpAndHiddenOnesAndSceneryAreLeftOut) {
    const std::string scenery = layer("9,9,9, 9,9,9, 9,9,9");
    const std::string floors = layer("5,5,5, 5,1,1, 0,1,1");
    const std::string shifted = R"(<group offsety="32"><group>)" + layer("7,7,0, 0,0,0, 0,0,0") + "</group></group>";
    const std::string hidden = R"(<group visible="0">)" + layer("2,2,2, 2,2,2, 2,2,2") + "</group>";
    const std::string objects = R"(<objectgroup><object gid="3" x="64" y="96"/><object x="1" y="1"/></objectgroup>)";
    EXPECT_EQ(imported(tmx(scenery + floors + layer("2,0,0, 3,0,0, 0,0,0") + shifted + hidden + objects)),
              board("R~       ?~     ?~\nX2~+ICE2 ?+ICE2 ?\n.        ?      X2\n"));
}

TEST_F(ImportTiled, AnInfiniteMapInJsonIsCutToWhatIsDrawnAndFindsItsTilesets) {
    write("sets/main.tsx", "<tileset name=\"main\">" + tiles + "</tileset>");
    write("more.tsj", R"({"tiles":[{"id":2,"properties":[{"name":"token","type":"string","value":"B"}]}]})");
    const std::string map = R"({"infinite":true, "width":30, "height":20, "tilewidth":32, "tileheight":32,
        "properties":[{"name":"Moves","value":9}, {"name":"goal","value":{"jelly":true}}, {"name":"author","value":"x"}],
        "tilesets":[{"firstgid":1,"source":"sets\\main.tsx"}, {"firstgid":20,"source":"more.tsj"},
                    {"firstgid":90,"source":":/unused.tsx"}],
        "layers":[{"type":"group","layers":[{"type":"tilelayer","chunks":[
            {"x":-2,"y":-1,"width":2,"height":4,"data":[1,2, 0,3, 1,5, 0,0]},
            {"x":0,"y":-1,"width":2,"height":3,"data":[1,0, 4,0, 22,0]}]}]}]})";
    EXPECT_EQ(imported(map, folder_ + "/map.tmj"), "moves = 9\ngoal.jelly = true\n" + pond);
}

TEST_F(ImportTiled, NamesWhatIsWrong) {
    EXPECT_THAT(imported(tmx(layer("1,1,1, 1,1,9, 1,1,1"))),
                HasSubstr("at 2, 1: tile 8 of the tileset \"set\" has no class"));
    EXPECT_THAT(imported(tmx(layer("1,1,1"))), HasSubstr("it has 3 tiles for 3 by 3 cells"));
    EXPECT_THAT(imported(tmx(layer(pond_tiles), R"(orientation="hexagonal")")), HasSubstr("a board has square cells"));
    EXPECT_THAT(imported(tmx(layer(pond_tiles), "", R"(<tileset firstgid="1" source="gone.tsx"/>)")),
                HasSubstr("its tileset cannot be read: gone.tsx"));
    EXPECT_THAT(imported(tmx(R"(<layer width="9999" height="9999"><data/></layer>)")), HasSubstr("over 4 million"));
    EXPECT_THAT(imported("<map>\n<layer>"), HasSubstr("map:2: this is not XML"));
    EXPECT_THAT(imported("<tileset/>"), HasSubstr("this is a tileset"));
    std::string nested;
    for (int i = 0; i < 100; ++i) nested += "<group>";
    EXPECT_THAT(imported(tmx(nested)), HasSubstr("nested too deeply"));
}

}  // namespace
}  // namespace match3::tools
