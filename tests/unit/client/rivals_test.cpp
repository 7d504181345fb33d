// Races, duels and looking on.
#include <gmock/gmock.h>

#include "screen.hpp"

namespace match3::client {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

const std::string rival_join_frame = R"(join { game_id: "g1" })";
const std::string watch_frame = R"(join { game_id: "g1" watch: true seat: 1 })";

/// The receiver has seat 1.
v1::ServerMessage duel(std::uint32_t seat_in_turn, bool watching = false) {
    v1::ServerMessage message = snapshot(dealt, 0);
    message.MergeFrom(parse(R"(snapshot {
        mode: MODE_DUEL  seat: 1  turns { moves: 2 rounds: 5 seconds: 30 }
        state { time_left_ms: 30000  turn { round: 1 moves_left: 2 scores: [0, 0] } } })"));
    message.mutable_snapshot()->set_watching(watching);
    message.mutable_snapshot()->mutable_state()->clear_hint();
    message.mutable_snapshot()->mutable_state()->mutable_turn()->set_seat(seat_in_turn);
    return message;
}

v1::ServerMessage race() {
    v1::ServerMessage message = snapshot(dealt, 0);
    message.mutable_snapshot()->set_mode(v1::MODE_RACE);
    return message;
}

const std::string rivals_first = R"(swap { from_x: 2 to_x: 2 to_y: 1 }
    waves { cleared: [0, 1, 2]  entered: [0, 4, 1, 2, 2, 4]  points: 30 }
    state { number: 1 turn { round: 1 moves_left: 2 extra_move_earned: true scores: [30, 0] } })";
const Lines after_rivals_second = {"RGBY", "GBGY", "BY#G", "YGB."};
const std::string rivals_second = R"(swap { to_x: 1 }
    waves { cleared: [0, 1, 2, 3]  entered: [0, 1, 1, 2, 2, 3, 3, 4]  points: 40 }
    state { number: 2 time_left_ms: 30600 turn { seat: 1 round: 1 moves_left: 2 scores: [70, 0] } })";

TEST(Probe, IsSentBackAtOnceInOrOutOfAGame) {
    Host host;
    host.connect();
    host.receive("probe { id: 4000000000 }");
    host.receive("probe {}");
    EXPECT_THAT(host.events(), ElementsAre("probe { id: 4000000000 }", "probe { }"));
}

TEST(Leaving, TellsTheServerAndJoinsNoMore) {
    Host host;
    host.sit_down(duel(1));
    match3_client_leave(host);
    EXPECT_THAT(host.events(), ElementsAre("leave { }"));
    match3_client_socket_closed(host, host.now, 0);
    host.wait();
    match3_client_socket_opened(host, host.now);
    host.events();
    host.receive("welcome {}");
    EXPECT_THAT(host.events(), ElementsAre("connected"));
}

TEST(ReadyCheck, ALongWaitForTheOthersKeepsTheLink) {
    Host host;
    host.connect();
    host.join("g1");
    host.receive(R"(offer { game_id: "g1" commitment: "oooooooooooooooooooooooooooooooo" })");
    host.events();
    for (int i = 0; i < 20; ++i) {
        host.wait();
        ASSERT_THAT(host.events(), ElementsAre("ping { }"));
        host.receive("pong {}");
    }
    host.receive(duel(1));
    EXPECT_THAT(host.events(), ElementsAre("snapshot 0"));
    EXPECT_TRUE(match3_client_can_swap(host));
}

TEST(Duel, OnlyTheSeatInTurnSwapsButEitherResigns) {
    Host host;
    host.sit_down(duel(0));
    EXPECT_EQ(host.game().rounds, 5);
    EXPECT_EQ(host.game().turn_moves, 2);
    EXPECT_EQ(host.game().turn_seconds, 30);
    EXPECT_EQ(host.game().hint, nullptr);
    EXPECT_FALSE(host.swap(first_swap));

    host.receive(update_to(after_first_move, rivals_first));
    EXPECT_THAT(host.events(), ElementsAre("updated 1"));
    EXPECT_TRUE(host.game().turn->extra_move_earned);
    EXPECT_THAT(host.game().turn->scores, ElementsAre(30, 0));
    EXPECT_FALSE(match3_client_can_swap(host));
    EXPECT_TRUE(match3_client_resign(host, host.now));
    EXPECT_THAT(host.events(), ElementsAre("resign { }"));
}

TEST(Duel, ASwapThatTheTurnsEndOvertookIsRefusedWithoutADesync) {
    Host host;
    host.sit_down(duel(1));
    ASSERT_TRUE(host.swap(first_swap));
    host.events();
    host.receive(update_to(dealt, "seat: 1 state { number: 1 turn { round: 2 moves_left: 2 } }"));
    host.receive("refusal { reason: REFUSAL_REASON_NOT_YOUR_TURN number: 1 }");
    EXPECT_THAT(host.events(), ElementsAre("updated 1", "REFUSAL_REASON_NOT_YOUR_TURN"));
    EXPECT_EQ(host.game().mover, 1);
}

TEST(Duel, ATurnOfAThirdSeatIsMalformed) {
    Host host;
    host.sit_down(duel(0));
    host.receive(update_to(dealt, "state { number: 1 turn { seat: 2 } }"));
    EXPECT_THAT(host.events(), ElementsAre("close", "disconnected 4000"));
}

TEST(Duel, TheRivalsSwapsAreShownInOrderAndScoreForTheRival) {
    Screen screen(duel(0));
    screen.swipe({2.5F, 0.5F}, {2.5F, 1.5F});
    EXPECT_THAT(screen.events(), IsEmpty());

    screen.receive(update_to(after_first_move, rivals_first));
    screen.receive(update_to(after_rivals_second, rivals_second));
    EXPECT_THAT(screen.events(), ElementsAre("updated 1", "updated 2"));
    EXPECT_EQ(screen.after(0).rival_score, 0);
    screen.swipe({0.5F, 0.5F}, {1.5F, 0.5F});
    EXPECT_THAT(screen.events(), IsEmpty()) << "the turn has come, but its board is not on the screen yet";

    std::uint32_t shown = 0;
    for (int frames = 0; frames < 200; ++frames) {
        const match3_frame& frame = screen.after(16);
        ASSERT_GE(frame.rival_score, shown);
        ASSERT_EQ(frame.score, 0);
        shown = frame.rival_score;
    }
    EXPECT_EQ(shown, 70);
    EXPECT_EQ(screen.picture(), after_rivals_second);
    EXPECT_EQ(std::count(screen.cues.begin(), screen.cues.end(), MATCH3_CUE_SWAP), 2);
    screen.swipe({0.5F, 0.5F}, {1.5F, 0.5F});
    EXPECT_THAT(screen.events(), ElementsAre("move { on_number: 2 swap { to_x: 1 } }"));
}

TEST(Race, AFinishedBoardTakesNothingAndWaitsForTheEnding) {
    Host host;
    host.sit_down(race());
    ASSERT_TRUE(host.swap(first_swap));
    host.events();
    host.receive(update_to(dealt, "state { number: 1 finished: true time_left_ms: 700 }"));
    host.receive("refusal { reason: REFUSAL_REASON_GAME_OVER number: 1 }");
    EXPECT_THAT(host.events(), ElementsAre("updated 1", "REFUSAL_REASON_GAME_OVER"));
    EXPECT_TRUE(host.game().finished);
    EXPECT_FALSE(host.swap(first_swap));
    EXPECT_FALSE(match3_client_resign(host, host.now));
    EXPECT_EQ(match3_client_time_left(host, host.now + 500), 700);

    host.receive(update_to(dealt, R"(state { number: 2 ending { reason: END_REASON_OUT_OF_TIME
        seats { verdict: VERDICT_LOST place: 2 } seats { verdict: VERDICT_WON place: 1 } } })"));
    EXPECT_THAT(host.events(), ElementsAre("updated 2", "VERDICT_LOST"));
    EXPECT_EQ(host.game().place, 2);
}

TEST(Race, IsJoinedAgainAfterItsEndForARematch) {
    Host host;
    host.sit_down(race());
    host.receive(last_update(dealt, 1));
    match3_client_socket_closed(host, host.now, 0);
    host.wait();
    match3_client_socket_opened(host, host.now);
    host.events();
    host.receive("welcome {}");
    EXPECT_THAT(host.events(), ElementsAre("connected", rival_join_frame));
}

TEST(Watching, NeverPlaysAndComesBackAsAWatcher) {
    Host host;
    host.connect();
    match3_client_watch(host, host.now, "g1", 1);
    host.receive(duel(1, true));
    EXPECT_THAT(host.events(), ElementsAre(watch_frame, "snapshot 0"));
    EXPECT_TRUE(host.game().watching);
    EXPECT_FALSE(host.swap(first_swap));
    EXPECT_FALSE(match3_client_resign(host, host.now));

    match3_client_socket_closed(host, host.now, 0);
    host.wait();
    match3_client_socket_opened(host, host.now);
    host.events();
    host.receive("welcome {}");
    EXPECT_THAT(host.events(), ElementsAre("connected", watch_frame));
}

TEST(Watching, TakingASeatInTheSameGameSkipsTheWatchersSnapshot) {
    Host host;
    host.connect();
    match3_client_watch(host, host.now, "g1", 1);
    host.join("g1");
    host.receive(duel(1, true));
    EXPECT_THAT(host.events(), ElementsAre(watch_frame, rival_join_frame));
    host.receive(duel(1));
    EXPECT_TRUE(match3_client_can_swap(host));
}

}  // namespace
}  // namespace match3::client
