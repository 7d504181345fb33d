#include "tests/unit/server/contest_fixture.hpp"

namespace match3::server {
namespace {

using Watching = ContestFixture;

TEST_F(Watching, ALateWatcherGetsTheBoardAndEveryMoveAndChangesNothing) {
    const auto [first, second] = start_pair("MODE_DUEL");
    move(first);
    Phone& watcher = sign_in();
    const v1::Snapshot shown = watch(watcher, first.game_id, seat_of(first)).snapshot();
    EXPECT_TRUE(shown.watching());
    EXPECT_EQ(shown.turns().rounds(), 5U);
    EXPECT_EQ(shown.state().score(), first.state.score());
    EXPECT_EQ(standings(second).watchers(), 1U);

    EXPECT_EQ(ask(watcher, legal_move(first)).refusal().reason(), v1::REFUSAL_REASON_WATCHING);
    EXPECT_EQ(ask(watcher, resign_message).refusal().reason(), v1::REFUSAL_REASON_WATCHING);
    EXPECT_TRUE(ask(watcher, R"({"lobby": {"draw": {"wanted": true}}})").lobby().has_refused());
    const v1::Update played = move(first);
    EXPECT_EQ(played.state().number(), 2U);
    EXPECT_EQ(take(watcher).update().DebugString(), played.DebugString());

    send(watcher, R"({"leave": {}})");
    EXPECT_EQ(standings(second).watchers(), 0U);
    ask(first, resign_message);
    EXPECT_TRUE(watcher.inbox.empty());
}

TEST_F(Watching, AWatcherWhoJoinsWhileAMoveAwaitsItsCommitSeesNothingOfIt) {
    const auto [first, second] = start_pair("MODE_DUEL");
    Phone& watcher = sign_in();
    wait(1s);
    send(first, legal_move(first));
    send(watcher, R"({"join": {"watch": true, "gameId": ")" + first.game_id + "\"}}");
    send(second, legal_move(second));
    node().tick();
    machine.database.fault = FaultyDatabase::Fault::commit_fails;
    wait(1s);
    EXPECT_TRUE(watcher.inbox.empty() && watcher.standings.empty() && second.inbox.empty());
    EXPECT_EQ(watcher.close_code, v1::CLOSE_CODE_TRY_AGAIN);
    EXPECT_EQ(watch(sign_in(), first.game_id).snapshot().state().number(), 0U);
}

TEST_F(Watching, AnEarlyWatcherIsShownTheBoardWhenAllAreReady) {
    const Phones phones = paired("MODE_DUEL");
    Phone& watcher = sign_in();
    send(watcher, R"({"join": {"watch": true, "gameId": ")" + phones[0]->game_id + "\"}}");
    follow(*phones[0], phones[0]->game_id);
    EXPECT_EQ(standings(*phones[0]).watchers(), 1U);
    EXPECT_EQ(ask(watcher, move_message(0, {})).refusal().reason(), v1::REFUSAL_REASON_WATCHING);
    begin(phones);
    EXPECT_TRUE(take(watcher).snapshot().watching());
}

TEST_F(Watching, TheAudienceIsLimitedButNeverKeepsAPlayerOut) {
    machine.limits.watchers = 2;
    const auto [first, second] = start_pair("MODE_DUEL");
    follow(sign_in(), first.game_id);
    EXPECT_TRUE(watch(sign_in(), first.game_id).has_snapshot());
    Phone& third = sign_in();
    EXPECT_EQ(watch(third, first.game_id).join_refused().error().code(), v1::ERROR_CODE_FULL);
    follow(third, first.game_id);
    EXPECT_EQ(take(third).lobby().refused().code(), v1::ERROR_CODE_FULL);
    EXPECT_TRUE(watch(second, first.game_id).has_snapshot());
    EXPECT_EQ(node().counters().limits_hit.watchers, 2U);
}

TEST_F(Watching, TheListHoldsPublicGamesInPlayAndNoUnstoredScore) {
    const std::string token = new_guest();
    const auto list = [&] {
        wait(1s);
        return parsed<v1::ListWatchableGamesResponse>(http("GET", "/api/v1/live-games", token).body).games();
    };
    start_race_of(2);
    paired("MODE_RACE");
    EXPECT_TRUE(list().empty());
    const auto [first, second] = start_pair("MODE_DUEL");
    Phone& alone = sign_in();
    enter(alone, request_game(alone, "MODE_RACE", "").game_assigned().game_id());
    move(first);
    const auto both = list();
    ASSERT_EQ(both.size(), 2);
    EXPECT_EQ(both[0].seats(seat_of(first)).score(), first.state.score());
    EXPECT_TRUE(both[1].seats(1).person().bot());
    EXPECT_EQ(http("GET", "/api/v1/live-games").status, 401);
    ask(alone, resign_message);
    EXPECT_EQ(list().size(), 1);

    wait(5s);
    send(first, legal_move(first));
    machine.database.fault = FaultyDatabase::Fault::commit_fails;
    EXPECT_EQ(http("GET", "/api/v1/live-games", token).status, 503);
}

TEST_F(Watching, OnlyARaceOrADuelAndOnlyItsSeats) {
    const auto [first, second] = start_pair("MODE_DUEL");
    Phone& watcher = sign_in();
    EXPECT_EQ(watch(watcher, first.game_id, 2).join_refused().error().code(), v1::ERROR_CODE_MALFORMED);
    for (const std::string& id : {start("classic").game_id, std::string(32, '0'), std::string("?")}) {
        EXPECT_EQ(watch(watcher, id).join_refused().error().message(), "there is no such race or duel");
    }
    capabilities = "[1, 2, 3, 4, 5]";
    EXPECT_EQ(watch(sign_in(), first.game_id).join_refused().error().code(), v1::ERROR_CODE_UNSUPPORTED);
}

}  // namespace
}  // namespace match3::server
