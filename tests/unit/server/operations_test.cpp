#include "server/log/log.hpp"
#include "tests/unit/server/backend_fixture.hpp"

namespace match3::server {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Operations = BackendFixture;

TEST_F(Operations, AReloadChangesNewGamesOnly) {
    Phone& old = start("easy");
    const auto revision = [&] {
        const auto list = parsed<v1::ListLevelsResponse>(http("GET", "/api/v1/levels").body);
        for (const v1::LevelSummary& level : list.levels()) {
            if (level.id() == "easy") return level.revision();
        }
        return std::string();
    };
    const std::string before = revision();
    machine.levels[0] = parse_level("moves = 9", "easy.toml");
    machine.levels[1].look.tip = "Only its look differs.";
    machine.levels[2] = parse_level("moves = 1", "new.toml");
    const auto changes = parsed<v1::ReloadLevelsResponse>(admin("POST", "levels/reload").body);
    EXPECT_THAT(changes.added(), ElementsAre("new"));
    EXPECT_THAT(changes.changed(), ElementsAre("easy", "hopeless"));
    EXPECT_THAT(changes.removed(), ElementsAre("last"));
    EXPECT_NE(revision(), before);

    EXPECT_EQ(start("easy").state.moves_left(), 9U);
    play_hint(old);
    EXPECT_TRUE(play_hint(old).state().has_ending());
    EXPECT_EQ(record_of(old).inputs.size(), 2U);
}

TEST_F(Operations, AStartThatAwaitsItsCommitOutlivesAReload) {
    Phone& phone = sign_in();
    send(phone,
         R"({"lobby": {"startGame": {"requestKey": "a-key-that-is-long", "mode": "MODE_SOLO", "level": "easy"}}})");
    machine.levels.clear();
    admin("POST", "levels/reload");
    settle();
    EXPECT_TRUE(enter(phone, take(phone).lobby().game_assigned().game_id()).has_snapshot());
}

TEST_F(Operations, ASummaryHoldsTheBlocksThatItsTargetsName) {
    machine.levels = {
        parse_level("tip = 'Break it.'\nmoves = 9\ngoal = { collect = { R = 5, X = 1 } }\n"
                    "board = '''\n? ? ? ?\n? ? ? ?\n? ? ? ?\nX ? ? ?\n'''",
                    "crate.toml")};
    admin("POST", "levels/reload");
    const v1::LevelSummary level = parsed<v1::ListLevelsResponse>(http("GET", "/api/v1/levels").body).levels().at(0);
    EXPECT_EQ(level.tip(), "Break it.");
    ASSERT_EQ(level.profiles_size(), 1);
    EXPECT_EQ(level.profiles(0).token(), "X");
    EXPECT_EQ(level.goal().targets().at(0).block() + level.goal().targets().at(1).block(), 1U);
}

TEST_F(Operations, LiveGamesArePagedAndShowNothingUncommitted) {
    for (int i = 0; i < 104; ++i) start("classic");
    play_hint(start("last"));
    const auto first = get<v1::ListLiveGamesResponse>("live-games").games();
    ASSERT_EQ(first.size(), 100);
    EXPECT_TRUE(first[0].seats(0).connected());
    EXPECT_EQ(get<v1::ListLiveGamesResponse>("live-games?after=" + first[99].game_id()).games_size(), 4);
    EXPECT_EQ(get<v1::GetStatusResponse>("status").live_games(), 104U);

    Phone& phone = start("classic");
    send(phone, hint_message(phone));
    machine.database.fault = FaultyDatabase::Fault::commit_fails;
    EXPECT_THAT(admin("GET", "live-games"), FailsWith(503, v1::ERROR_CODE_UNAVAILABLE));
    EXPECT_EQ(get<v1::GetStatusResponse>("status").database_problem(), "a planted fault");
    wait(1s);
    EXPECT_EQ(get<v1::GetStatusResponse>("status").database_problem(), "");
}

TEST_F(Operations, MetricsCountWhatHappened) {
    Phone& phone = start("last");
    ask(phone, move_message(9, {}));
    send(phone, hint_message(phone));
    auto slow = node().take_commit();
    machine.elapsed += 70ms;
    EXPECT_THAT(http("GET", "/metrics").body, testing::ContainsRegex("\nmatch3_commit_age_seconds 0.07"));
    slow->run(machine.database);
    node().committed(std::move(slow));
    machine.limits.unfinished_games = 1;
    request_game(start("classic"), "MODE_CAMPAIGN", "");

    const std::string text = http("GET", "/metrics").body;
    for (const std::string line :
         {"match3_connections 2", R"(match3_live_games{mode="solo"} 1)", R"(match3_live_games{mode="campaign"} 0)",
          R"(match3_games_created_total{mode="solo"} 2)", R"(match3_games_ended_total{mode="solo"} 1)",
          "match3_moves_total 1", R"(match3_refusals_total{reason="stale"} 1)",
          R"(match3_refusals_total{reason="no_match"} 0)", R"(match3_limits_hit_total{limit="unfinished_games"} 1)",
          R"(match3_move_seconds_bucket{le="0.05"} 0)", R"(match3_move_seconds_bucket{le="0.1"} 1)",
          "match3_commit_age_seconds 0"}) {
        EXPECT_THAT(text, HasSubstr("\n" + line + "\n"));
    }
}

TEST_F(Operations, AStalledCommitShowsAsNotReadyUntilItEnds) {
    Phone& phone = start("classic");
    send(phone, hint_message(phone));
    auto stalled = node().take_commit();
    wait(2900ms);
    EXPECT_EQ(http("GET", "/readyz").status, 200);
    wait(100ms);
    EXPECT_EQ(http("GET", "/readyz").status, 503);
    EXPECT_FALSE(get<v1::GetStatusResponse>("status").ready());
    stalled->run(machine.database);
    node().committed(std::move(stalled));
    settle();
    EXPECT_EQ(http("GET", "/readyz").status, 200);
    EXPECT_THAT(http("GET", "/metrics").body, testing::HasSubstr("\nmatch3_stalls_total 1\n"));
}

TEST(Log, NobodysTextCanForgeALineOrAField) {
    const log::Fields fields{{"game", "ab12"}, {"cause", "a \"b\"\nlevel=error {} \\ é\xff"}, {"score", -7}};
    EXPECT_EQ(log::render(log::Format::text, "it failed", fields),
              R"(it failed game=ab12 cause="a \"b\"\u000alevel=error {} \\ é" score=-7)");
    EXPECT_EQ(log::render(log::Format::json, "it failed", fields),
              R"("message":"it failed","game":"ab12","cause":"a \"b\"\u000alevel=error {} \\ é","score":-7)");
}

}  // namespace
}  // namespace match3::server
