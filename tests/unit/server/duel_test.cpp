#include "tests/unit/server/contest_fixture.hpp"

namespace match3::server {
namespace {

using testing::AllOf;
using testing::Ge;
using testing::Le;
using Duel = ContestFixture;

constexpr const char* offer_draw = R"({"lobby": {"draw": {"wanted": true}}})";
constexpr const char* decline_draw = R"({"lobby": {"draw": {}}})";

TEST_F(Duel, BothSeeEveryMoveAndTheReplayNamesTheWinner) {
    const auto [first, second] = start_pair("MODE_DUEL");
    const Seat starter = seat_of(first);
    EXPECT_EQ(first.state.time_left_ms(), 30'000U);
    while (!first.state.has_ending()) {
        EXPECT_FALSE(first.state.has_hint());
        EXPECT_TRUE(first.state.secret().empty());
        const bool firsts = static_cast<Seat>(first.state.turn().seat()) == starter;
        const v1::Update own = move(firsts ? first : second);
        const v1::Update seen = take(firsts ? second : first).update();
        EXPECT_EQ(static_cast<Seat>(seen.seat()), firsts ? starter : 1 - starter);
        EXPECT_EQ(seen.waves_size(), own.waves_size());
        EXPECT_EQ(seen.state().checksum(), own.state().checksum());
        EXPECT_EQ(seen.state().turn().scores(own.seat()), own.state().score());
    }
    const Ending ending = record_of(second).ending.value();
    EXPECT_EQ(ending.reason, EndReason::out_of_moves);
    const v1::Standings last = standings(first);
    EXPECT_TRUE(last.rated());
    for (const Seat seat : {0, 1}) {
        EXPECT_GE(ending.seats[seat].moves, 10U);
        EXPECT_EQ(static_cast<Verdict>(last.ending().seats(seat).verdict()), ending.seats[seat].verdict);
        EXPECT_EQ(last.seats(seat).rating().rating(), 1500);
        EXPECT_EQ(last.seats(seat).rating_change() > 0, ending.seats[seat].verdict == Verdict::won);
    }
    for (const v1::Standings& each : first.standings) {
        EXPECT_EQ(each.has_ending(), each.seats(0).rating_change() != 0) << "the ending comes with the new ratings";
    }
}

TEST_F(Duel, OfTwoMovesInOneInstantTheOneOutOfTurnIsTold) {
    const auto [first, second] = start_pair("MODE_DUEL");
    const std::string same = legal_move(first);
    send(second, same);
    send(first, same);
    send(second, same);
    settle();
    EXPECT_EQ(take(first).update().state().number(), 1U);
    EXPECT_EQ(take(second).refusal().reason(), v1::REFUSAL_REASON_NOT_YOUR_TURN);
    EXPECT_EQ(take(second).update().state().moves(), 0U);
    EXPECT_EQ(take(second).refusal().reason(), v1::REFUSAL_REASON_NOT_YOUR_TURN);
}

TEST_F(Duel, AMoveAfterTheEndOrInAnothersGameIsRefused) {
    const auto [first, second] = start_pair("MODE_DUEL");
    EXPECT_EQ(ask(sign_in(), join_message(first.game_id)).join_refused().error().code(), v1::ERROR_CODE_NOT_FOUND);
    EXPECT_EQ(ask(first, resign_message).update().state().ending().reason(), v1::END_REASON_RESIGNED);
    EXPECT_EQ(take(second).update().state().ending().seats(seat_of(second)).verdict(), v1::VERDICT_WON);
    for (Phone* phone : {&first, &second}) {
        EXPECT_EQ(ask(*phone, legal_move(*phone)).refusal().reason(), v1::REFUSAL_REASON_GAME_OVER);
    }
}

TEST_F(Duel, TheMoveThatEndedATurnIsAnsweredTheSameAfterARestart) {
    const auto [first, second] = start_pair("MODE_DUEL");
    std::string last_move;
    v1::Update answer;
    for (const std::uint32_t own = first.state.turn().seat(); first.state.turn().seat() == own;) {
        last_move = legal_move(first);
        answer = move(first);
    }
    EXPECT_EQ(ask(first, last_move).update().DebugString(), answer.DebugString());
    restart();
    EXPECT_EQ(ask(reconnect(first), last_move).update().DebugString(), answer.DebugString());
    EXPECT_EQ(ask(reconnect(second), last_move).refusal().reason(), v1::REFUSAL_REASON_STALE);
}

TEST_F(Duel, TwoMissedTurnsInARowForfeit) {
    const auto [first, second] = start_pair("MODE_DUEL");
    const Seat starter = seat_of(first);
    idle({&first, &second}, 30'100ms);
    EXPECT_EQ(static_cast<Seat>(take(second).update().state().turn().seat()), 1 - starter);
    idle({&first, &second}, 60s);
    EXPECT_EQ(second.state.ending().reason(), v1::END_REASON_MISSED_TURNS);
    EXPECT_EQ(record_of(first).ending.value().seats[starter].verdict, Verdict::lost);
}

TEST_F(Duel, WhoeverDropsHasAGracePeriodThatTheOtherSees) {
    modes().grace_seconds = 10;
    const auto [first, second] = start_pair("MODE_DUEL");
    const Seat away = seat_of(second);
    node().closed(second.connection);
    EXPECT_FALSE(standings(first).seats(away).connected());
    EXPECT_THAT(standings(first).seats(away).grace_left_ms(), AllOf(Ge(9'800U), Le(10'000U)));
    wait(9s);
    const Phone& back = reconnect(second);
    EXPECT_TRUE(standings(first).seats(away).connected());
    EXPECT_EQ(standings(first).seats(away).grace_left_ms(), 0U);

    node().closed(back.connection);
    wait(9'900ms);
    EXPECT_TRUE(first.inbox.empty());
    wait(200ms);
    EXPECT_EQ(first.state.ending().reason(), v1::END_REASON_ABANDONED);
    EXPECT_TRUE(standings(first).seats(away).forfeited());
}

TEST_F(Duel, ANewLinkTakesTheSeatAndTheOldOnesLateCloseStartsNoGrace) {
    const auto [first, second] = start_pair("MODE_DUEL");
    Phone& newer = reconnect(first);
    EXPECT_EQ(first.close_code, v1::CLOSE_CODE_REPLACED);
    node().closed(first.connection);
    EXPECT_EQ(standings(second).seats(seat_of(newer)).grace_left_ms(), 0U);
    EXPECT_EQ(move(newer).state().moves(), 1U);
}

TEST_F(Duel, AFlappingLinkFillsNoRecordAndCostsNobodyTheGame) {
    const auto [first, second] = start_pair("MODE_DUEL");
    for (int i = 0; i < 700; ++i) {
        send(second, R"({"leave": {}})");
        EXPECT_TRUE(ask(second, join_message(second.game_id)).has_snapshot());
    }
    EXPECT_EQ(standings(first).seats(seat_of(second)).grace_left_ms(), 0U);
    ask(first, resign_message);
    EXPECT_LE(record_of(first).inputs.size(), 1'002U);
}

TEST_F(Duel, ADrawNeedsBoth) {
    const auto [first, second] = start_pair("MODE_DUEL");
    EXPECT_EQ(ask(first, decline_draw).lobby().refused().message(), "no draw is on offer");
    send(first, offer_draw);
    EXPECT_TRUE(standings(second).seats(seat_of(first)).offers_draw());
    send(second, decline_draw);
    EXPECT_FALSE(standings(first).seats(seat_of(first)).offers_draw());
    send(first, offer_draw);
    EXPECT_EQ(ask(second, offer_draw).update().state().ending().reason(), v1::END_REASON_DRAW_AGREED);
    EXPECT_EQ(take(first).update().state().ending().seats(0).verdict(), v1::VERDICT_DRAWN);
    EXPECT_EQ(ask(start("classic"), offer_draw).lobby().refused().code(), v1::ERROR_CODE_NOT_ALLOWED);
}

TEST_F(Duel, NobodyIsChargedForAnOutageLongerThanATurn) {
    const auto [first, second] = start_pair("MODE_DUEL");
    wait(20s);
    restart(10min);
    Phone& back = reconnect(first);
    wait(8s);
    EXPECT_THAT(reconnect(second).state.time_left_ms(), AllOf(Ge(9'900U), Le(10'510U)));
    EXPECT_EQ(standings(back).seats(1 - seat_of(back)).grace_left_ms(), 0U);
    wait(9s);
    EXPECT_EQ(move(back).state().moves(), 1U);
}

TEST_F(Duel, ItEndsAfterAnOutageEvenIfNobodyComesBack) {
    const auto [first, second] = start_pair("MODE_DUEL");
    wait(1s);
    restart();
    wait(41s);
    EXPECT_EQ(record_of(first).ending.value().reason, EndReason::abandoned);
}

TEST_F(Duel, AGameThatOneSideNeverGetsReadyForIsVoid) {
    for (const bool with_restart : {false, true}) {
        const Phones phones = paired("MODE_DUEL");
        Phone* keen = phones[0];
        get_ready(*keen);
        const v1::Standings waiting = standings(*keen);
        EXPECT_TRUE(waiting.seats(0).ready() && !waiting.seats(1).ready());
        EXPECT_THAT(waiting.ready_left_ms(), AllOf(Ge(14'000U), Le(15'000U)));
        if (with_restart) {
            restart(1min);
            keen = &sign_in(keen->token);
            keen->game_id = phones[0]->game_id;
            get_ready(*keen);
        }
        wait(14s);
        EXPECT_TRUE(keen->inbox.empty());
        wait(1'100ms);
        EXPECT_TRUE(standings(*keen).void_());
        EXPECT_EQ(take(*keen).join_refused().error().code(), v1::ERROR_CODE_GAME_VOID);
        Phone& late = sign_in(phones[1]->token);
        EXPECT_EQ(ask(late, join_message(phones[1]->game_id)).join_refused().error().code(), v1::ERROR_CODE_GAME_VOID);
        EXPECT_EQ(get<v1::Game>("games/" + phones[1]->game_id).state(), v1::GAME_STATE_VOID);
        EXPECT_TRUE(request(late, "createRoom", mode_field("MODE_DUEL")).has_room()) << "it keeps nobody busy";
        node().closed(keen->connection);
        wait(2s);
        EXPECT_TRUE(node().games().empty());
    }
}

TEST_F(Duel, AReadyThatCrossesTheVoidIsNoBreach) {
    const Phones phones = paired("MODE_DUEL");
    get_ready(*phones[0]);
    EXPECT_TRUE(ask(*phones[1], join_message(phones[1]->game_id)).has_offer());
    wait(14s);
    machine.elapsed += 1s;
    EXPECT_EQ(ask(*phones[1], R"({"ready": {"nonce": "MDEyMzQ1Njc4OWFiY2RlZg=="}})").join_refused().error().code(),
              v1::ERROR_CODE_GAME_VOID);
    EXPECT_EQ(phones[1]->close_code, 0);
}

TEST_F(Duel, ItWaitsForASeatThatGotReadyAndLostItsLink) {
    const Phones phones = paired("MODE_DUEL");
    get_ready(*phones[0]);
    node().closed(phones[0]->connection);
    get_ready(*phones[1]);
    EXPECT_TRUE(phones[1]->inbox.empty());
    EXPECT_TRUE(enter(sign_in(phones[0]->token), phones[0]->game_id).has_snapshot());
    EXPECT_TRUE(take(*phones[1]).has_snapshot());
}

TEST_F(Duel, ABackendSeatsNamedPlayers) {
    v1::CreateGameRequest request = order("");
    request.set_mode(v1::MODE_DUEL);
    EXPECT_THAT(create(request), FailsWith(400, v1::ERROR_CODE_MALFORMED));
    request.add_seats()->set_player_id(player_id());
    request.set_continue_seconds(0);
    EXPECT_THAT(create(request).body, testing::HasSubstr("only one seat"));
    request.mutable_seats(1)->set_player_id(player_id("grace"));
    request.set_level("easy");
    EXPECT_THAT(create(request).body, testing::HasSubstr("a duel's level has no move limit"));
    request.clear_level();
    request.set_rated(true);
    request.set_leaderboard("named.cup");
    const std::string id = parsed<v1::Game>(create(request).body).game_id();
    request.set_rated(false);
    EXPECT_THAT(create(request), FailsWith(409, v1::ERROR_CODE_CONFLICT));

    wait(9min);
    Phones phones;
    for (const v1::SeatOrder& seat : request.seats()) {
        phones.emplace_back(&sign_in(token_for(seat.player_id())))->game_id = id;
    }
    begin(phones);
    ask(*phones[0], resign_message);
    EXPECT_GT(standings(*phones[1]).seats(1).rating_change(), 0);
    EXPECT_EQ(this->request(*phones[0], "rematch").refused().code(), v1::ERROR_CODE_NOT_ALLOWED);

    request.set_request_key("a-game-that-nobody-comes-to");
    const std::string ignored = parsed<v1::Game>(create(request).body).game_id();
    wait(601s);
    EXPECT_EQ(get<v1::Game>("games/" + ignored).state(), v1::GAME_STATE_VOID);
}

}  // namespace
}  // namespace match3::server
