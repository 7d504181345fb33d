#include <random>

#include "tests/unit/server/game_fixture.hpp"

namespace match3::server {
namespace {

using testing::ElementsAre;

class Chapters : public GameFixture {
protected:
    Chapters() {
        machine.limits.starts_per_minute = machine.limits.address_starts_per_minute = 0;
        machine.limits.unfinished_games = 1'000;
    }

    v1::GetMapResponse map(const Phone& phone, const std::string& query = "") {
        return read<v1::GetMapResponse>(phone, "map" + query);
    }

    /// By the map, with which the whole list and the start of a game must agree.
    std::string unlocked(Phone& phone) {
        const v1::GetMapResponse page = map(phone);
        const auto whole = read<v1::GetCampaignResponse>(phone, "campaign");
        EXPECT_EQ(whole.levels_size(), page.levels_size());
        std::string letters;
        for (const v1::CampaignLevel& level : page.levels()) {
            const std::string& id = level.level().id();
            EXPECT_EQ(level.DebugString(), whole.levels(static_cast<int>(level.number()) - 1).DebugString());
            EXPECT_EQ(request_game(phone, "MODE_CAMPAIGN", id).has_game_assigned(), level.unlocked()) << id;
            if (level.unlocked()) letters += id;
        }
        return letters;
    }
};

TEST_F(Chapters, RunsInTheOrderOfItsChapters) {
    serve(chapter("ca") + chapter("b"));
    Phone& phone = sign_in();
    EXPECT_EQ(unlocked(phone), "c");
    win(phone, "ca");
    EXPECT_EQ(unlocked(phone), "cab");
    EXPECT_EQ(start_alone(phone, "MODE_CAMPAIGN").level(), "b");
}

TEST_F(Chapters, AGateAsksForStars) {
    const GameFiles stingy{{"levels/a.toml", "moves = 1\ngoal = { score = 10 }\nstars = [10, 900000, 990000]"}};
    serve(chapter("a") + chapter("b", 2), stingy);
    Phone& phone = sign_in();
    win(phone, "a");
    EXPECT_EQ(unlocked(phone), "a");
    EXPECT_FALSE(map(phone).chapters(1).open());
    EXPECT_EQ(map(phone).current(), 2U);
    const v1::Error refusal = request_game(phone, "MODE_CAMPAIGN", "b").start_refused().error();
    EXPECT_EQ(refusal.code(), v1::ERROR_CODE_LEVEL_LOCKED);
    EXPECT_EQ(refusal.stars_needed(), 2U);

    // The gate that they reached holds for them, whatever later players are asked.
    serve(chapter("a") + chapter("b", 3), stingy);
    EXPECT_EQ(map(phone).chapters(1).gate(), 2U);
    EXPECT_EQ(map(sign_in()).chapters(1).gate(), 3U);

    serve(chapter("a") + chapter("b", 3));
    win(phone, "a");
    EXPECT_EQ(unlocked(phone), "ab");
    EXPECT_TRUE(map(phone).chapters(1).open());
}

TEST_F(Chapters, AnInsertedLevelLocksNobodyOutAndIsNotSkippedByLaterPlayers) {
    serve(chapter("abc"));
    Phone& early = sign_in();
    Phone& idle = sign_in();
    win(early, "a");
    serve(chapter("daebc"));
    EXPECT_EQ(unlocked(early), "daeb");
    EXPECT_EQ(unlocked(idle), "da");
    Phone& late = sign_in();
    EXPECT_EQ(unlocked(late), "d");
    win(late, "da");
    EXPECT_EQ(unlocked(late), "dae");
}

TEST_F(Chapters, ARetiredLevelsStarsStillOpenGates) {
    serve(chapter("abc") + chapter("d"));
    Phone& phone = sign_in();
    win(phone, "ab");
    serve(chapter("efc") + chapter("d", 9));
    EXPECT_EQ(map(phone).stars(), 6U);
    EXPECT_EQ(unlocked(phone), "ec");
    win(phone, "c");
    EXPECT_EQ(unlocked(phone), "ecd");
    EXPECT_EQ(map(phone).current(), 4U);
}

TEST_F(Chapters, NoChangeTakesALevelOrAStarFromAnybody) {
    std::mt19937 chance(1);  // NOLINT(cert-msc51-cpp)
    std::string letters = "abcdefgh";
    serve(chapter(letters));
    std::vector<Phone*> phones;
    std::map<Phone*, std::set<std::string>> ever_open;
    std::map<Phone*, std::uint32_t> stars;
    for (int round = 0; round < 12; ++round) {
        if (round % 4 == 0) phones.push_back(&sign_in());
        for (Phone* phone : phones) {
            v1::GetMapResponse page = map(*phone);
            EXPECT_GE(page.stars(), stars[phone]);
            for (const auto& level : page.levels())
                EXPECT_TRUE(level.unlocked() || !ever_open[phone].contains(level.level().id())) << round;
            const v1::CampaignLevel current = page.levels(static_cast<int>(page.current()) - 1);
            if (current.unlocked() && chance() % 2 == 0) win(*phone, current.level().id());
            page = map(*phone);
            stars[phone] = page.stars();
            for (const auto& level : page.levels()) {
                if (level.unlocked()) ever_open[phone].insert(level.level().id());
            }
        }
        for (std::size_t i = 1; i < letters.size(); ++i) std::swap(letters[i], letters[chance() % (i + 1)]);
        serve(chapter(letters.substr(0, 3)) + chapter(letters.substr(3, 3), static_cast<int>(chance() % 10)));
    }
}

TEST_F(Chapters, AChangeWhileTheServerIsDownCountsToo) {
    Phone& phone = sign_in();
    start_alone(phone, "MODE_CAMPAIGN");
    while (!phone.state.has_ending()) play_hint(phone);
    ASSERT_EQ(phone.state.ending().seats(0).verdict(), v1::VERDICT_WON);
    std::swap(machine.levels[1], machine.levels[2]);
    restart();
    EXPECT_EQ(unlocked(sign_in(phone.token)), "easylasthopeless");
}

TEST_F(Chapters, PlayersOfTheFirstReleaseKeepTheLevelThatFollowedById) {
    serve(chapter("abc"));
    Phone& phone = sign_in();
    win(phone, "a");
    machine.database.transaction(Access::write, [&] {
        machine.database.script(
            "UPDATE campaign SET levels = NULL; DELETE FROM former_links; UPDATE progress SET won_ms = 0");
    });
    serve(chapter("ad") + chapter("bc", 6));
    EXPECT_EQ(unlocked(phone), "adb");
}

TEST_F(Chapters, TheMapComesInPagesWithTheirChapters) {
    serve(chapter("abc") + chapter("de", 1) + chapter("fgh"),
          {{"languages/de.json", R"({"chapter.de": "Zwei", "level.d.name": "Teich"})"}});
    Phone& phone = sign_in();
    win(phone, "abcd");
    const auto shown = [&](const std::string& query) {
        const v1::GetMapResponse page = map(phone, query);
        std::string text;
        for (const auto& level : page.levels()) text += level.level().title();
        for (const auto& each : page.chapters()) text += " " + each.name();
        return text;
    };
    EXPECT_EQ(shown("?limit=3"), "def de fgh");
    EXPECT_EQ(shown("?limit=3&around=a"), "abc abc");
    EXPECT_EQ(shown("?limit=3&around=h"), "fgh fgh");
    EXPECT_EQ(shown("?first=4&limit=1&language=de-AT"), "Teich Zwei");
    EXPECT_EQ(shown("?first=8"), "h fgh");
    EXPECT_EQ(shown("?first=9223372036854775807"), "");
    const v1::GetMapResponse page = map(phone, "?first=5&limit=1");
    EXPECT_THAT((std::vector{page.total(), page.stars(), page.current(), page.levels(0).number()}),
                ElementsAre(8, 12, 5, 5));
    const v1::Chapter& two = page.chapters(0);
    EXPECT_THAT((std::vector{two.number(), two.first(), two.count(), two.gate(), two.stars()}),
                ElementsAre(2, 4, 2, 1, 3));
    for (const char* query : {"first=0", "first=x", "limit=201", "first=1&around=a"})
        EXPECT_EQ(call(phone, "GET", std::string("map?") + query).status, 400) << query;
    EXPECT_EQ(call(phone, "GET", "map?around=z").status, 404);
}

using ServedGame = GameFixture;

TEST_F(ServedGame, OffersPlayersOnlyTheLevelsThatItLists) {
    serve("practice.levels = ['c', 'b']\n" + chapter("a"));
    Phone& phone = sign_in();
    const auto ids = [](const auto& list) {
        std::string letters;
        for (const v1::LevelSummary& level : list.levels()) letters += level.id();
        return letters;
    };
    EXPECT_EQ(ids(read<v1::ListLevelsResponse>(phone, "levels")), "abc");
    EXPECT_EQ(ids(read<v1::ListPracticeResponse>(phone, "practice")), "cb");
    EXPECT_EQ(ids(read<v1::ListPracticeResponse>(phone, "practice?first=2")), "b");
    EXPECT_EQ(read<v1::LevelSummary>(phone, "levels/d").allowance().moves(), 1U);
    EXPECT_EQ(call(phone, "GET", "levels/z").status, 404);
    EXPECT_EQ(request_game(phone, "MODE_SOLO", "d").start_refused().error().code(), v1::ERROR_CODE_NOT_FOUND);
    EXPECT_EQ(start_alone(phone, "MODE_SOLO").level(), "c");
    EXPECT_FALSE(join(order("d")).game_id.empty());
}

TEST_F(ServedGame, ChoosesTheLevelsOfItsModesUnlessASettingDoes) {
    serve("timed.level = 'b'\ndaily.levels = ['c']\n" + chapter("a"),
          {{"levels/b.toml", ""}, {"levels/c.toml", "moves = 7\nwidth = 5"}, {"themes/pond.json", "{}"}});
    Phone& phone = sign_in();
    modes().timed_level = "d";
    EXPECT_EQ(start_alone(phone, "MODE_TIMED").level(), "d");
    modes().timed_level = "";
    EXPECT_EQ(start_alone(phone, "MODE_TIMED").level(), "b");
    const v1::Snapshot daily = start_alone(phone, "MODE_DAILY");
    EXPECT_EQ(daily.allowance().moves(), 7U);
    EXPECT_EQ(daily.look().theme(), "pond");
    EXPECT_EQ(read<v1::GetModesResponse>(phone, "modes").modes(1).moves(), 7U);
}

TEST_F(ServedGame, TheDailyLevelSettlesRandomColorsForEverybody) {
    serve("daily.levels = ['c']\n" + chapter("a"),
          {{"levels/c.toml", "moves = 7\nboard = '''\n?- ? ? ? ?*\n? ? ? ? ?\n? ? ? ? ?\n? ? ? ? ?\n'''"}});
    capabilities = "[1, 2, 3, 4, 5, 6, 7, 8, 9]";
    Phone& phone = sign_in();
    ASSERT_EQ(start_alone(phone, "MODE_DAILY").allowance().moves(), 7U);
    const LevelSpec spec = live(phone).level->level->spec();
    EXPECT_TRUE(spec.random_color_cells.empty());
    EXPECT_EQ(live(phone).game.value().board(0).grid(), spec.board);
}

TEST_F(ServedGame, TurnsAwayAClientThatIsTooOld) {
    serve("client = { oldest = '1.10', app_store = 'https://example.com/app' }\n" + chapter("a"));
    const auto hello = [&](Phone& phone, const std::string& version) {
        return ask(phone, R"({"hello": {"protocolVersion": 1, "token": ")" + new_guest() + R"(", "clientVersion": ")" +
                              version + "\"}}");
    };
    for (const char* version : {"", "1.9.9", "new"}) {
        Phone& phone = open();
        EXPECT_EQ(hello(phone, version).error().code(), v1::ERROR_CODE_CLIENT_TOO_OLD);
        EXPECT_EQ(phone.close_code, v1::CLOSE_CODE_UNSUPPORTED);
    }
    EXPECT_TRUE(hello(open(), "1.10.0").has_welcome());
    EXPECT_EQ(parsed<v1::GameDescription>(http("GET", "/api/v1/game").body).client().app_store(),
              "https://example.com/app");
}

}  // namespace
}  // namespace match3::server
