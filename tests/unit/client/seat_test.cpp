#include <gmock/gmock.h>

#include "host.hpp"

namespace match3::client {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

const std::string join_frame = R"(join { game_id: "g1" })";
const std::string move_frame = "move { swap { from_x: 2 to_x: 2 to_y: 1 } }";

std::string digest(const std::uint8_t* bytes) {
    return {bytes, bytes + MATCH3_SECRET_SIZE};
}

class SeatTest : public testing::Test {
protected:
    /// Sits down, and makes `first_swap`.
    void make_move() {
        host.sit_down();
        ASSERT_TRUE(host.swap(first_swap));
        ASSERT_THAT(host.events(), ElementsAre(move_frame));
    }

    Host host;
};

TEST_F(SeatTest, AnswersAnOfferAndKeepsItsCommitment) {
    host.connect();
    host.join("g1");
    host.receive(R"(offer { game_id: "g1" commitment: "oooooooooooooooooooooooooooooooo" })");
    EXPECT_EQ(match3_client_game(host), nullptr);
    EXPECT_FALSE(host.swap(first_swap));
    host.receive(snapshot(dealt, 0));
    EXPECT_THAT(host.events(), ElementsAre(join_frame, R"(ready { nonce: "0123456789abcdef" })", "snapshot 0"));
    EXPECT_EQ(digest(host.game().commitment), std::string(32, 'o'));
}

TEST_F(SeatTest, ShowsTheSnapshotToTheHost) {
    host.sit_down();
    EXPECT_EQ(host.mirror(), board(dealt));
    EXPECT_STREQ(host.game().id, "g1");
    EXPECT_STREQ(host.game().level, "level-01");
    EXPECT_EQ(host.game().mode, v1::MODE_CAMPAIGN);
    EXPECT_EQ(host.game().goal_score, 500);
    EXPECT_EQ(host.game().move_limit, 20);
    EXPECT_EQ(host.game().hint->to_y, 1);
    EXPECT_EQ(host.game().secret, nullptr);

    const match3_profile& line = *match3_client_profile(host, 6);
    EXPECT_STREQ(line.token, "R-");
    ASSERT_EQ(line.area_count, 1);
    EXPECT_EQ(line.areas[0].left, -11);
    EXPECT_EQ(match3_client_profile(host, 0), nullptr);
    EXPECT_EQ(match3_client_profile(host, letters.size() + 1), nullptr);
}

TEST_F(SeatTest, PlaysOneSwapAtATime) {
    make_move();
    EXPECT_FALSE(host.swap(first_swap));
    host.receive(first_update());
    EXPECT_THAT(host.events(), ElementsAre("accepted 1"));
    EXPECT_EQ(host.mirror(), board(after_first_move));
    EXPECT_EQ(host.game().score, 30);
    EXPECT_EQ(host.game().moves, 1);
    EXPECT_TRUE(match3_client_can_swap(host));
}

TEST_F(SeatTest, ARefusalChangesNothing) {
    make_move();
    host.receive("refusal { reason: REFUSAL_REASON_NO_MATCH }");
    EXPECT_THAT(host.events(), ElementsAre("REFUSAL_REASON_NO_MATCH"));
    EXPECT_EQ(host.mirror(), board(dealt));
    EXPECT_TRUE(match3_client_can_swap(host));
}

TEST_F(SeatTest, ASwapThatNeverArrivedIsSentAgain) {
    make_move();
    host.reconnect();
    host.receive(snapshot(dealt, 0));
    EXPECT_THAT(host.events(), ElementsAre("snapshot 0", move_frame));
    EXPECT_FALSE(match3_client_can_swap(host));
}

TEST_F(SeatTest, ASwapWhoseAnswerWasLostIsNotSentAgain) {
    make_move();
    host.reconnect();
    host.receive(snapshot(after_first_move, 1));
    EXPECT_THAT(host.events(), ElementsAre("snapshot 1"));
    EXPECT_TRUE(match3_client_can_swap(host));
}

TEST_F(SeatTest, ASwapMadeOfflineWaitsForTheJoin) {
    host.sit_down();
    match3_client_socket_closed(host, host.now, 0);
    EXPECT_TRUE(host.swap(first_swap));
    host.wait();
    match3_client_socket_opened(host, host.now);
    host.events();
    host.receive("welcome {}");
    EXPECT_THAT(host.events(), ElementsAre("connected", join_frame));
    host.receive(snapshot(dealt, 0));
    EXPECT_THAT(host.events(), ElementsAre("snapshot 0", move_frame));
}

TEST_F(SeatTest, AnUnaskedSnapshotDoesNotRepeatASwap) {
    make_move();
    host.receive(snapshot(dealt, 0));
    EXPECT_THAT(host.events(), ElementsAre("snapshot 0"));
}

TEST_F(SeatTest, AResignIsRepeatedUntilTheGameEnds) {
    host.sit_down();
    EXPECT_TRUE(match3_client_resign(host, host.now));
    EXPECT_THAT(host.events(), ElementsAre("resign { }"));
    EXPECT_FALSE(host.swap(first_swap));
    host.reconnect();
    host.receive(snapshot(dealt, 0));
    host.receive(last_update(dealt, 1));
    EXPECT_THAT(host.events(), ElementsAre("snapshot 0", "resign { }", "updated 1", "VERDICT_LOST"));
    EXPECT_EQ(host.game().end_reason, v1::END_REASON_RESIGNED);
    EXPECT_EQ(digest(host.game().secret), std::string(32, 's'));
    EXPECT_FALSE(match3_client_resign(host, host.now));
}

TEST_F(SeatTest, ADeclineNamesItsOfferAndIsDroppedOnceThatHasBeenGranted) {
    auto offered = snapshot(dealt, 1);
    offered.mutable_snapshot()->mutable_state()->mutable_continue_offer()->set_number(1);
    host.sit_down(offered);
    EXPECT_TRUE(match3_client_resign(host, host.now));
    host.reconnect();
    host.receive(offered);
    EXPECT_THAT(host.events(), ElementsAre("snapshot 1", "resign { continue_number: 1 }"));
    host.reconnect();
    host.receive(snapshot(dealt, 2));
    EXPECT_THAT(host.events(), ElementsAre("snapshot 2"));
    EXPECT_TRUE(host.swap(first_swap));
}

TEST_F(SeatTest, ADeclineThatCrossesTheGrantLeavesTheGameToBePlayed) {
    auto offered = snapshot(dealt, 0);
    offered.mutable_snapshot()->mutable_state()->mutable_continue_offer()->set_number(1);
    host.sit_down(offered);
    match3_client_resign(host, host.now);
    host.receive(update_to(dealt, "state { number: 1 }"));
    host.receive("refusal { reason: REFUSAL_REASON_STALE number: 1 }");
    EXPECT_THAT(host.events(), ElementsAre("resign { continue_number: 1 }", "updated 1"));
    EXPECT_TRUE(host.swap(first_swap));
}

TEST_F(SeatTest, AnEndingInASnapshotIsToldOnce) {
    auto ended = snapshot(dealt, 1);
    *ended.mutable_snapshot()->mutable_state() = last_update(dealt, 1).update().state();
    host.sit_down();
    host.reconnect();
    host.receive(ended);
    host.receive(ended);
    EXPECT_THAT(host.events(), ElementsAre("snapshot 1", "VERDICT_LOST", "snapshot 1"));
}

TEST_F(SeatTest, ASwapOvertakenByTheEndingIsRefusedOnce) {
    make_move();
    host.receive(last_update(dealt, 1));
    host.receive("refusal { reason: REFUSAL_REASON_STALE number: 1 }");
    EXPECT_THAT(host.events(), ElementsAre("updated 1", "REFUSAL_REASON_GAME_OVER", "VERDICT_LOST"));
}

TEST_F(SeatTest, ARepeatedUpdateIsIgnored) {
    make_move();
    host.receive(first_update());
    host.receive(first_update());
    EXPECT_THAT(host.events(), ElementsAre("accepted 1"));
    EXPECT_EQ(host.mirror(), board(after_first_move));
}

TEST_F(SeatTest, AnUpdateThatDoesNotFitBringsASnapshot) {
    std::vector<v1::ServerMessage> misfits(4, first_update());
    misfits[0].mutable_update()->mutable_state()->set_number(2);
    misfits[1].mutable_update()->mutable_state()->set_checksum(7);
    misfits[2].mutable_update()->mutable_waves(0)->add_cleared(16);
    // A block with no profile, though the next list covers it up.
    misfits[3].mutable_update()->mutable_waves(0)->add_made(0);
    misfits[3].mutable_update()->mutable_waves(0)->add_made(99);
    for (const auto& misfit : misfits) {
        Host each;
        each.sit_down();
        each.receive(misfit);
        each.receive(first_update());
        EXPECT_THAT(each.events(), ElementsAre("desync", join_frame));
        EXPECT_EQ(each.mirror(), board(dealt));
    }
}

TEST_F(SeatTest, AStaleRefusalBringsASnapshot) {
    make_move();
    host.receive("refusal { reason: REFUSAL_REASON_STALE number: 3 }");
    EXPECT_THAT(host.events(), ElementsAre("REFUSAL_REASON_STALE", "desync", join_frame));
}

TEST_F(SeatTest, WhatBelongsToTheGameBeforeIsIgnored) {
    make_move();
    host.join("g2");
    host.events();
    host.receive(first_update());
    host.receive(snapshot(dealt, 0, "g1"));
    host.receive(R"(join_refused { game_id: "g1" })");
    EXPECT_THAT(host.events(), IsEmpty());
    host.receive(snapshot(dealt, 0, "g2"));
    EXPECT_THAT(host.events(), ElementsAre("snapshot 0"));
}

TEST_F(SeatTest, ARefusedJoinLeavesTheGame) {
    host.sit_down();
    host.reconnect();
    host.receive(R"(join_refused { game_id: "g1" error { code: ERROR_CODE_NOT_FOUND } })");
    EXPECT_THAT(host.events(), ElementsAre("join refused ERROR_CODE_NOT_FOUND"));
    EXPECT_EQ(match3_client_game(host), nullptr);
}

TEST_F(SeatTest, AJoinRefusedForNowIsTriedAgain) {
    make_move();
    host.reconnect();
    host.receive(R"(join_refused { game_id: "g1" error { code: ERROR_CODE_UNAVAILABLE } })");
    EXPECT_THAT(host.events(), ElementsAre("close", "disconnected 4005"));
    host.reconnect();
    host.receive(snapshot(dealt, 0));
    EXPECT_THAT(host.events(), ElementsAre("snapshot 0", move_frame));
}

TEST_F(SeatTest, ReturningToTheForegroundRefreshesTheGame) {
    host.sit_down();
    match3_client_check(host, host.now);
    EXPECT_THAT(host.events(), ElementsAre("ping { }", join_frame));
}

TEST_F(SeatTest, ShowsTheGoalAndWhatIsLeftOfIt) {
    auto first = snapshot(dealt, 0);
    first.MergeFrom(
        parse(R"(snapshot { goal { targets { count: 9 color: COLOR_RED } stars: [1, 2, 3] } look { tip: "Go." }
                                        state { moves_left: 20 targets_left: 9 boosters { shuffle: 2 } } })"));
    host.sit_down(first);
    EXPECT_STREQ(host.game().tip, "Go.");
    EXPECT_THAT(host.game().star_scores, ElementsAre(1, 2, 3));
    EXPECT_EQ(match3_client_boosters(host, MATCH3_BOOSTER_SHUFFLE), 2);
    EXPECT_EQ(match3_client_boosters(host, 4'000'000'000), 0);
    EXPECT_EQ(match3_client_target(host, 1), nullptr);

    auto won = first_update();
    won.MergeFrom(parse(R"(update { bonus: 50 state { moves_left: 19 targets_left: 6
        ending { reason: END_REASON_GOAL_REACHED seats { verdict: VERDICT_WON stars: 2 } } } })"));
    host.receive(won);
    EXPECT_THAT(*match3_client_target(host, 0), testing::FieldsAre(MATCH3_TARGET_COLOR, v1::COLOR_RED, 9, 6, false));
    EXPECT_EQ(host.game().moves_left, 19);
    EXPECT_EQ(host.game().stars, 2);
    EXPECT_EQ(host.game().bonus, 50);
}

TEST_F(SeatTest, ABoosterIsSeenThroughLikeASwap) {
    const std::string boost_frame = "move { boost { booster: BOOSTER_EXTRA_MOVES } }";
    host.sit_down();
    EXPECT_FALSE(match3_client_boost(host, host.now, 0, &first_swap));
    EXPECT_TRUE(match3_client_boost(host, host.now, MATCH3_BOOSTER_EXTRA_MOVES, nullptr));
    EXPECT_FALSE(host.swap(first_swap));
    EXPECT_THAT(host.events(), ElementsAre(boost_frame));
    host.reconnect();
    host.receive(snapshot(dealt, 0));
    host.receive(update_to(dealt, "boost { booster: BOOSTER_EXTRA_MOVES } state { number: 1 }"));
    EXPECT_THAT(host.events(), ElementsAre("snapshot 0", boost_frame, "accepted 1"));
}

TEST_F(SeatTest, AContinueOfferStopsMovesAndTheClockUntilItIsGranted) {
    host.sit_down();
    host.receive(
        update_to(dealt, "state { number: 1 time_left_ms: 900 continue_offer { number: 1 time_left_ms: 5000 } }"));
    EXPECT_FALSE(host.swap(first_swap));
    EXPECT_EQ(match3_client_time_left(host, host.now + 2000), 900);
    EXPECT_EQ(match3_client_continue_time_left(host, host.now + 2000), 3000);
    host.receive(update_to(dealt, "state { number: 2 moves_left: 5 }"));
    EXPECT_THAT(host.events(), ElementsAre("updated 1", "updated 2"));
    EXPECT_EQ(match3_client_continue_time_left(host, host.now), 0);
    EXPECT_TRUE(host.swap(first_swap));
}

TEST_F(SeatTest, TheClockRunsBetweenMessages) {
    auto timed = snapshot(dealt, 0);
    timed.mutable_snapshot()->mutable_state()->set_time_left_ms(5000);
    host.sit_down(timed);
    EXPECT_EQ(match3_client_time_left(host, host.now + 1200), 3800);
    EXPECT_EQ(match3_client_time_left(host, host.now + 9000), 0);
}

}  // namespace
}  // namespace match3::client
