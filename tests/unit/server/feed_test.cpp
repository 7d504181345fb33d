#include "tests/unit/server/feed_fixture.hpp"

namespace match3::server {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

using Feed = FeedFixture<BackendFixture>;

TEST_F(Feed, TellsEachThingOnceAndInOrder) {
    std::string cursor;
    EXPECT_THAT(read(cursor), IsEmpty());
    Phone& phone = join(order("hopeless"));
    play_hint(phone);
    ask(phone, R"({"resign": {}})");
    for (const char* method : {"PUT", "PUT", "DELETE", "DELETE"}) admin(method, "players/" + player_id() + "/ban");
    create(order("classic"));
    EXPECT_THAT(read(cursor),
                ElementsAre("offer in life 1", "finished life 1", "ban ada", "logged", "pardon ada", "logged"));
    restart(31 * 24h);
    wait(2s);
    EXPECT_THAT(read(cursor), ElementsAre("voided life 2"));
}

TEST_F(Feed, TellsOfAnEndingOnlyIfItWasStored) {
    std::string cursor;
    Phone& phone = join(order("last"));
    send(phone, hint_message(phone));
    EXPECT_THAT(read(cursor), IsEmpty());
    machine.database.fault = FaultyDatabase::Fault::commit_fails;
    wait(1s);
    EXPECT_THAT(read(cursor), IsEmpty());
    play_hint(reconnect(phone));
    EXPECT_THAT(read(cursor), ElementsAre("finished life 1"));
}

TEST_F(Feed, ADamagedGameIsToldOfAndInTheEndVoid) {
    Phone& phone = join(order("classic"));
    restart();
    machine.database.script("UPDATE games SET record = substr(record, 2)");
    enter(sign_in(phone.token), phone.game_id);
    wait(61s);
    EXPECT_THAT(http("GET", "/metrics").body, HasSubstr("\nmatch3_games_set_aside 1\n"));
    EXPECT_EQ(get<v1::ListPlayerGamesResponse>("players/" + player_id() + "/games").games().at(0).state(),
              v1::GAME_STATE_SET_ASIDE);
    restart(31 * 24h);
    wait(2s);
    std::string cursor;
    EXPECT_THAT(read(cursor), ElementsAre("set aside life 1", "voided life 1"));
    EXPECT_THAT(http("GET", "/metrics").body, HasSubstr("\nmatch3_games_set_aside 0\n"));
}

TEST_F(Feed, RefusesWhatItCannotGoOnFrom) {
    for (const char* query :
         {"after=7", "after=x-1", "after=000000000000--1", "after=000000000000-99999999999999999999",
          "after=000000000000-1.", "limit=0", "limit=1001", "limit=ten", "limit=", "cursor=1"}) {
        EXPECT_THAT(admin("GET", std::string("events?") + query), FailsWith(400, v1::ERROR_CODE_MALFORMED)) << query;
    }
    EXPECT_THAT(admin("GET", "events?after=000000000000-0"), FailsWith(410, v1::ERROR_CODE_CURSOR_EXPIRED));
}

TEST_F(Feed, ARestoreVoidsUnfinishedGamesAndReachesReadersWhereverTheyAre) {
    if (FaultyDatabase::is_postgres()) GTEST_SKIP() << "it restores SQLite's files";
    std::string behind;
    read(behind);
    finish_a_game();
    Phone& phone = join(order("hopeless"));
    play_hint(phone);
    const std::string backup = back_up();
    ask(phone, R"({"resign": {}})");
    for (int i = 0; i < 3; ++i) finish_a_game();
    std::string ahead;
    read(ahead);

    restore(backup);
    EXPECT_THAT(read(ahead), ElementsAre("restored", "voided life 2"));
    EXPECT_THAT(read(behind), ElementsAre("finished life 1", "offer in life 2", "restored", "voided life 2"));
    EXPECT_EQ(enter(sign_in(phone.token), phone.game_id).join_refused().error().code(), v1::ERROR_CODE_GAME_VOID);
    EXPECT_THAT(grant(phone, 1, 5), FailsWith(409, v1::ERROR_CODE_GAME_VOID));
    EXPECT_THAT(admin("GET", "games/" + phone.game_id + "/replay"), FailsWith(409, v1::ERROR_CODE_GAME_VOID));
    EXPECT_EQ(get<v1::Game>("games/" + phone.game_id).void_reason(), v1::VOID_REASON_RESTORED);

    machine.limits.unfinished_games = 1;
    restart();
    finish_a_game();
    EXPECT_THAT(read(ahead), ElementsAre("finished life 6"));
}

TEST_F(Feed, NoOrderOfRestoresMakesItSkip) {
    if (FaultyDatabase::is_postgres()) GTEST_SKIP() << "it restores SQLite's files";
    const std::string early = back_up();
    std::string cursor;
    read(cursor);
    finish_a_game();
    const std::string late = back_up();
    for (int i = 0; i < 12; ++i) {
        restore(early);
        EXPECT_THAT(read(cursor), ElementsAre("restored"));
    }
    restore(late);
    EXPECT_THAT(read(cursor), ElementsAre("finished life 1", "restored"));
    for (int i = 0; i < 12; ++i) {
        restore(back_up());
        EXPECT_THAT(read(cursor), ElementsAre("restored"));
    }
}

TEST_F(Feed, OldGamesGoWithTheirEventsButProgressAndUnfinishedGamesStay) {
    std::string stale;
    read(stale);
    for (int i = 0; i < 70; ++i) {
        v1::CreateGameRequest request = order("last");
        request.set_mode(v1::MODE_CAMPAIGN);
        play_hint(join(request));
    }
    const std::string unfinished = join(order("classic")).game_id;
    std::string current;
    read(current);
    restart(8 * 24h);
    wait(2s);
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM replays"), 70);

    machine.limits.keep_games_days = 7;
    finish_a_game();
    restart(6 * 24h);
    wait(2s);
    for (const char* sql :
         {"SELECT count(*) FROM replays", "SELECT count(*) FROM events", "SELECT count(*) FROM progress"}) {
        EXPECT_EQ(machine.database.number(sql), 1) << sql;
    }
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM seats"), 2);
    EXPECT_TRUE(enter(sign_in(token_for(player_id())), unfinished).has_snapshot());
    EXPECT_THAT(admin("GET", "events?after=" + stale), FailsWith(410, v1::ERROR_CODE_CURSOR_EXPIRED));
    EXPECT_THAT(read(current), ElementsAre("finished life 72"));
    std::string fresh;
    EXPECT_THAT(read(fresh), ElementsAre("finished life 72"));
}

}  // namespace
}  // namespace match3::server
