#include "tests/unit/server/node_fixture.hpp"

namespace match3::server {
namespace {

using testing::HasSubstr;
using testing::Not;
using Play = NodeFixture;
using Campaign = NodeFixture;

v1::CellPair pair_of(int from_x, int from_y, int to_x, int to_y) {
    v1::CellPair pair;
    pair.set_from_x(from_x);
    pair.set_from_y(from_y);
    pair.set_to_x(to_x);
    pair.set_to_y(to_y);
    return pair;
}

TEST_F(Play, NothingTellsOfAMoveBeforeItIsDurable) {
    Phone& phone = start("classic");
    send(phone, hint_message(phone));
    send(phone, move_message(7, pair_of(0, 0, 0, 1)));
    send(phone, join_message(phone.game_id));
    send(phone, R"({"ping": {}})");
    EXPECT_TRUE(phone.inbox.empty());

    settle();
    EXPECT_TRUE(take(phone).has_update());
    EXPECT_EQ(take(phone).refusal().number(), 1U);
    EXPECT_EQ(take(phone).snapshot().state().number(), 1U);
    EXPECT_TRUE(take(phone).has_pong());
}

TEST_F(Play, MovesOfManyPlayersShareACommit) {
    std::vector<Phone*> phones(10);
    for (Phone*& phone : phones) phone = &start("classic");
    const auto commits = node().counters().commit_times.total;
    for (Phone* phone : phones) {
        EXPECT_EQ(node().take_commit(), nullptr);
        send(*phone, hint_message(*phone));
    }
    settle();
    EXPECT_EQ(node().counters().commit_times.total, commits + 1);
    for (Phone* phone : phones) EXPECT_TRUE(take(*phone).has_update());
}

TEST_F(Play, TheSameMoveAgainGetsTheSameAnswerEvenAfterARestart) {
    Phone& phone = start("classic");
    play_hint(phone);
    const std::string move = hint_message(phone);
    const std::string first = ask(phone, move).SerializeAsString();
    EXPECT_EQ(ask(phone, move).SerializeAsString(), first);

    restart();
    Phone& again = reconnect(phone);
    EXPECT_EQ(ask(again, move).SerializeAsString(), first);
    EXPECT_EQ(again.state.moves(), 2U);
}

TEST_F(Play, AnyOtherOldMoveIsRefusedAsStale) {
    Phone& phone = start("classic");
    const std::string first = hint_message(phone);
    play_hint(phone);
    play_hint(phone);
    for (const std::string& move : {first, move_message(1, pair_of(0, 0, 0, 0)), move_message(3, phone.state.hint())}) {
        const v1::Refusal refusal = ask(phone, move).refusal();
        EXPECT_EQ(refusal.reason(), v1::REFUSAL_REASON_STALE);
        EXPECT_EQ(refusal.number(), 2U);
    }
}

TEST_F(Play, EachRefusalOfTheRulesReachesThePlayer) {
    Phone& phone = start("stony");
    const auto reason = [&](const v1::CellPair& swap) {
        return ask(phone, move_message(phone.state.number(), swap)).refusal().reason();
    };
    EXPECT_EQ(reason(pair_of(0, 0, -1, 0)), v1::REFUSAL_REASON_OUT_OF_BOUNDS);
    EXPECT_EQ(reason(pair_of(INT32_MAX, 0, INT32_MIN, 0)), v1::REFUSAL_REASON_OUT_OF_BOUNDS);
    EXPECT_EQ(reason(pair_of(0, 0, 1, 1)), v1::REFUSAL_REASON_NOT_ADJACENT);
    EXPECT_EQ(reason(pair_of(0, 3, 1, 3)), v1::REFUSAL_REASON_NOT_SWAPPABLE);
    EXPECT_EQ(reason(pair_of(2, 3, 3, 3)), v1::REFUSAL_REASON_NOT_SWAPPABLE);
    EXPECT_EQ(reason(pair_of(0, 0, 1, 0)), v1::REFUSAL_REASON_NO_MATCH);
    EXPECT_TRUE(ask(phone, R"({"resign": {}})").has_update());
    EXPECT_EQ(reason(pair_of(0, 0, 1, 0)), v1::REFUSAL_REASON_GAME_OVER);
    EXPECT_EQ(ask(phone, R"({"resign": {}})").refusal().reason(), v1::REFUSAL_REASON_GAME_OVER);
    EXPECT_EQ(record_of(phone).inputs.size(), 1U);
}

TEST_F(Play, TheSecretIsCommittedToFirstAndRevealedLast) {
    Phone& phone = sign_in();
    const std::string id = request_game(phone, "MODE_SOLO", "easy").game_assigned().game_id();
    const std::string commitment = ask(phone, join_message(id)).offer().commitment();
    restart();
    Phone& again = sign_in(phone.token);
    EXPECT_EQ(enter(again, id).snapshot().commitment(), commitment);
    play_hint(again);
    const std::string heard_before_the_end = phone.heard + again.heard;
    const std::string secret = play_hint(again).state().secret();

    const Record record = record_of(again);
    EXPECT_EQ(view(record.opening.secret), secret);
    EXPECT_EQ(view(commitment_of(record.opening)), commitment);
    EXPECT_EQ(view(record.nonces.at(0).bytes), "0123456789abcdef");
    EXPECT_THAT(heard_before_the_end, Not(HasSubstr(secret)));
    EXPECT_THAT(again.heard, Not(HasSubstr(std::string(view(seed_of(record.opening.secret, record.nonces))))));
}

TEST_F(Play, ASecondNonceDealsNoSecondBoard) {
    Phone& phone = start("classic");
    const std::uint32_t dealt = phone.state.checksum();
    EXPECT_EQ(ask(phone, R"({"ready": {"nonce": "AAAAAAAAAAAAAAAAAAAAAA=="}})").snapshot().state().checksum(), dealt);
}

TEST_F(Play, NobodyJoinsAnotherPlayersGame) {
    Phone& owner = start("classic");
    Phone& stranger = sign_in();
    for (const std::string& id : {owner.game_id, std::string(32, '0'), std::string("nonsense")}) {
        EXPECT_EQ(ask(stranger, join_message(id)).join_refused().error().code(), v1::ERROR_CODE_NOT_FOUND);
    }
    EXPECT_EQ(play_hint(owner).state().number(), 1U);
}

TEST_F(Play, AskingAgainForAGameGivesTheSameOne) {
    Phone& phone = sign_in();
    const std::string key = "the-same-key-twice";
    const std::string id = request_game(phone, "MODE_SOLO", "classic", key).game_assigned().game_id();
    restart();
    EXPECT_EQ(request_game(sign_in(phone.token), "MODE_SOLO", "classic", key).game_assigned().game_id(), id);
    EXPECT_NE(request_game(sign_in(), "MODE_SOLO", "classic", key).game_assigned().game_id(), id);
}

TEST_F(Play, ARequestForAGameIsRefusedWithItsCause) {
    machine.limits.unfinished_games = 1;
    Phone& phone = sign_in();
    const auto code = [&](const std::string& mode, const std::string& level, const std::string& key = "") {
        return request_game(phone, mode, level, key).start_refused().error().code();
    };
    EXPECT_EQ(code("MODE_SOLO", "nowhere"), v1::ERROR_CODE_NOT_FOUND);
    EXPECT_EQ(code("MODE_CAMPAIGN", "classic"), v1::ERROR_CODE_NOT_FOUND);
    EXPECT_EQ(code("MODE_UNSPECIFIED", "classic"), v1::ERROR_CODE_MALFORMED);
    EXPECT_EQ(code("MODE_SOLO", "classic", "short"), v1::ERROR_CODE_MALFORMED);
    enter(phone, request_game(phone, "MODE_SOLO", "classic").game_assigned().game_id());
    EXPECT_EQ(code("MODE_SOLO", "classic"), v1::ERROR_CODE_TOO_MANY_GAMES);
    ask(phone, R"({"resign": {}})");
    EXPECT_TRUE(request_game(phone, "MODE_SOLO", "classic").has_game_assigned());
}

TEST_F(Play, WhatAClientCannotShowIsWithheld) {
    const Phone& modern = start("countdown");
    Phone& old = open();
    ask(old, R"({"hello": {"protocolVersion": 1, "capabilities": [99], "token": ")" + modern.token + "\"}}");
    EXPECT_EQ(request_game(old, "MODE_SOLO", "easy").start_refused().error().code(), v1::ERROR_CODE_UNSUPPORTED);
    EXPECT_EQ(ask(old, join_message(modern.game_id)).join_refused().error().code(), v1::ERROR_CODE_UNSUPPORTED);
    EXPECT_TRUE(request_game(old, "MODE_SOLO", "classic").has_game_assigned());
}

TEST_F(Campaign, OnlyAWinInItUnlocksTheNextLevel) {
    Phone& phone = sign_in();
    const auto play_through = [&](const std::string& mode, const std::string& level) {
        std::string played =
            enter(phone, request_game(phone, mode, level).game_assigned().game_id()).snapshot().level();
        while (!phone.state.has_ending()) play_hint(phone);
        return played;
    };
    const auto refusal = [&](const std::string& level) {
        return request_game(phone, "MODE_CAMPAIGN", level).start_refused().error().code();
    };
    play_through("MODE_SOLO", "easy");
    EXPECT_EQ(refusal("hopeless"), v1::ERROR_CODE_LEVEL_LOCKED);

    EXPECT_EQ(play_through("MODE_CAMPAIGN", ""), "easy");
    EXPECT_EQ(phone.state.ending().seats(0).verdict(), v1::VERDICT_WON);
    EXPECT_EQ(play_through("MODE_CAMPAIGN", ""), "hopeless");
    EXPECT_EQ(phone.state.ending().seats(0).verdict(), v1::VERDICT_LOST);
    EXPECT_EQ(refusal("last"), v1::ERROR_CODE_LEVEL_LOCKED);
    EXPECT_EQ(play_through("MODE_CAMPAIGN", ""), "hopeless");
    EXPECT_EQ(play_through("MODE_CAMPAIGN", "easy"), "easy");
}

}  // namespace
}  // namespace match3::server
