#include <gmock/gmock.h>

#include "match3/game_folder/game_folder.hpp"

namespace match3 {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Names = std::initializer_list<const char*>;

void expect_all(const NameFilter& filter, std::optional<ListKind> kind, Names names) {
    for (const char* name : names) {
        const auto word = filter.objection_to(name);
        EXPECT_EQ(word ? std::optional(word->kind) : std::nullopt, kind) << name << " " << (word ? word->text : "");
    }
}

CheckedGame game_with(GameFiles files) {
    files["game.toml"] = "name = 'Frog Pond'\n[[chapters]]\nname = 'One'\nlevels = ['pond']\n";
    files["levels/pond.toml"] = "moves = 20\ngoal = { score = 100 }\n";
    return check_game(std::move(files));
}

std::vector<std::string> words_in(std::string_view text) {
    const WordList list = read_word_list(text, "refused.txt");
    std::vector<std::string> words;
    words.reserve(list.words.size() + list.problems.size());
    for (const ListedWord& word : list.words) words.push_back(word.text);
    for (const FileProblem& problem : list.problems) words.emplace_back(problem.what());
    return words;
}

TEST(Names, EachLanguageHasItsList) {
    expect_all({}, ListKind::refused, {"fuck", "Hijo de puta", "Arschloch", "ちんこ", "チンコ", "お前死ね", "شرموطة"});
}

TEST(Names, NoDisguiseHidesAWord) {
    expect_all({}, ListKind::refused, {"FUCK",           "fück",
                                       "f u c k",        "f.u.c.k.e.r",
                                       "fuuuuck",        "fvck",
                                       "phuck",          "f*ck",
                                       "ｆｕｃｋ",       "𝐟𝐮𝐜𝐤",
                                       "🅵🆄🅲🅺",           "fu\u200bck",
                                       "fuсk",           "ѕhіt",
                                       "sh1t",           "$h!t",
                                       "SHlT",           "a$$",
                                       "a55!",           "BigDick",
                                       "dick69",         "xXfuckXx",
                                       "di ck",          "Pen15",
                                       "cabron",         "COÑO",
                                       "Scheisse",       "ﾁﾝｺ",
                                       "ち ん こ",       "バーカ",
                                       "شـــرمُوطة",      "ش ر م و ط ة",
                                       "S cunt horpe",   "Scunthorpe cunt",
                                       "snigger nigger", "rape"});
}

TEST(Names, InnocentOnesThatContainAWordPass) {
    expect_all({}, std::nullopt, {"Scunthorpe", "Dickens",      "Assunção",   "Hancock",     "Cassandra",
                                  "Cl4ssic",    "D1ck3ns",      "Essex",      "Therapist",   "Chris Hitchens",
                                  "Pen Island", "Ana L.",       "Ana1",       "Niger",       "Matsushita",
                                  "Shitara",    "Flicker",      "Bob 455",    "Computación", "Cono Sur",
                                  "Rapé",       "Shiite",       "Penélope",   "Disputa",     "Marschall",
                                  "Barsch",     "Mose",         "Nachttisch", "パチンコ",    "ばかり",
                                  "グレープ",   "ユニセックス", "ロボット",   "مكسيك",       "زبير",
                                  "تكنيك",      "Badminton",    "Stafford",   "Abbott",      "Boot",
                                  "Robot",      "Mood",         "Supporter",  "😀",           "",
                                  "สมชาย",      "Дмитрий"});
}

TEST(Names, NobodyPosesAsStaffOrTheBot) {
    expect_all({}, ListKind::reserved,
               {"Admin",       "4dm1n",      "Аdmіn",  "adrnin", "xxadminxx", "[MOD] Ann",  "Official Ann",
                "Bot",         "B0T",        "B o t",  "ВОТ",    "Bot 2",     "Moderadora", "Soporte",
                "Spielleiter", "運営チーム", "ボット", "公式",   "المشرف",    "آلي"});
}

TEST(Names, AGameAddsItsOwnWordsAndOverridesOurs) {
    const auto checked = game_with({{"names/refused.txt", "toad*\n*cunt*\nMose\nbig fish\n"},
                                    {"names/Allowed words.txt", "toadstool\nDick\n"},
                                    {"names/reserved.csv", "Frog King\n"},
                                    {"languages/fr.json", R"({"person.bot": "Automate"})"}});
    ASSERT_FALSE(checked.refusal) << checked.refusal->what();
    const NameFilter& filter = checked.game.names;
    expect_all(filter, ListKind::refused, {"T0adface", "Mose", "BigFish", "big_fish", "d1ck", "fuck"});
    expect_all(filter, ListKind::reserved, {"frogking", "Frog Pond Team", "Automate"});
    expect_all(filter, std::nullopt, {"Toadstool", "Dick", "Scunthorpe", "Frog", "Frog Pond"});
    EXPECT_EQ(filter.objection_to("toad").value().source, "names/refused.txt:1");
    EXPECT_FALSE(checked.game.public_files.contains("names/refused.txt"));
}

TEST(Names, AListIsReadAsPeopleTypeIt) {
    EXPECT_THAT(
        words_in("\xef\xbb\xbfOur list:\r\nWord;;\r\n\r\n\"toad\";;\r\n- newt # a remark\r2. eft*,\n* *frog\u00a0"),
        ElementsAre("toad", "newt", "eft*", "*frog"));
    EXPECT_THAT(words_in("toad,en\nf*g\n---\ncaf\xe9"),
                ElementsAre(HasSubstr(":1: \"toad,en\" is several words"), HasSubstr(":2: \"f*g\" may have one *"),
                            HasSubstr(":3: \"---\" has no letter"), HasSubstr(":4: this is not UTF-8")));
    EXPECT_THAT(words_in("Our list\n\nWord\ntoad").back(), HasSubstr(":3: \"Word\" looks like a heading"));
    EXPECT_THAT(game_with({{"names/words.txt", "toad"}}).refusal.value().what(), HasSubstr("must begin with refused"));
}

TEST(Names, ASkeletonSurvivesDisguises) {
    for (const char* name : {"evil toad", "3VIL_T0AD", "Évíl Tóááád!!", "Еvil Тоаd", "evll toad"})
        EXPECT_EQ(skeleton_of(name), skeleton_of("Evil Toad")) << name;
    EXPECT_NE(skeleton_of("Evil Toast"), skeleton_of("Evil Toad"));
    EXPECT_NE(skeleton_of("🐸"), skeleton_of("🐍"));
    EXPECT_EQ(searchable_name("Aïcha_B!"), "aichab");
}

}  // namespace
}  // namespace match3
