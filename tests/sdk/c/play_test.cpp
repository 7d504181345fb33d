#include <openssl/sha.h>

#include "tests/sdk/c/session_fixture.hpp"

namespace match3::sdk {
namespace {

class SessionLobby : public SessionFixture {
protected:
    /// That of the one request sent since the last call, as a field in protobuf's text format.
    std::string sent_key() {
        const std::string line = sent().at(0);
        return line.substr(line.find("request_key"), std::string_view(R"(request_key: "")").size() + 32);
    }
};

TEST_F(SessionLobby, AStartIsRepeatedUntilItIsAnsweredAndItsGameIsJoined) {
    net.start({.token = "secret"});
    match3_session_play(net, MATCH3_V1_MODE_SOLO, "pond");
    welcome();
    const std::string key = sent_key();
    reconnect();
    EXPECT_THAT(sent(), ElementsAre("lobby { start_game { " + key + R"( mode: MODE_SOLO level: "pond" } })"));

    receive("lobby { game_assigned { request_key: 'another' game_id: 'g0' } }");
    receive("lobby { game_assigned { " + key + " game_id: 'g1' } }");
    kinds();
    EXPECT_THAT(sent(), ElementsAre(R"(join { game_id: "g1" })"));
    reconnect();
    EXPECT_THAT(sent(), ElementsAre(R"(join { game_id: "g1" })"));
}

TEST_F(SessionLobby, ARefusalEndsTheRepeats) {
    connect();
    match3_session_play(net, MATCH3_V1_MODE_CAMPAIGN, nullptr);
    receive("lobby { start_refused { " + sent_key() + " error { code: ERROR_CODE_LEVEL_LOCKED stars_needed: 0 } } }");
    const match3_session_event& event = next();
    ASSERT_EQ(event.kind, MATCH3_ON_FAILED);
    EXPECT_TRUE(event.error->has_stars_needed);
    EXPECT_FALSE(event.error->has_retry_after_seconds);
    reconnect();
    EXPECT_THAT(sent(), IsEmpty());
}

TEST_F(SessionLobby, AStartOutlivesTheRefusalOfAnEarlierJoin) {
    connect();
    match3_session_join(net, "gone");
    sent();
    match3_session_play(net, MATCH3_V1_MODE_SOLO, nullptr);
    receive("join_refused { game_id: 'gone' error { code: ERROR_CODE_NOT_FOUND } }");
    receive("lobby { game_assigned { " + sent_key() + " game_id: 'g1' } }");
    EXPECT_THAT(kinds(), ElementsAre(MATCH3_ON_FAILED, MATCH3_ON_LOBBY));
    EXPECT_THAT(sent(), ElementsAre(R"(join { game_id: "g1" })"));
}

TEST_F(SessionLobby, TheHostOfARoomReturnsByItsCode) {
    connect();
    match3_lobby_create_room(net, nullptr);
    const std::string key = sent_key();
    receive("lobby { room { " + key + " code: 'ABCD' } }");
    reconnect();
    EXPECT_THAT(sent(), ElementsAre("lobby { join_room { " + key + R"( code: "ABCD" } })"));
}

TEST_F(SessionLobby, TheBotIsAskedForWithTheQueuesKey) {
    connect();
    const match3_v1_enter_queue queue{.mode = MATCH3_V1_MODE_DUEL};
    match3_lobby_enter_queue(net, &queue);
    const std::string key = sent_key();
    match3_session_play(net, MATCH3_V1_MODE_DUEL, nullptr);
    EXPECT_EQ(sent_key(), key);
}

TEST_F(SessionLobby, AnAppMayAskThePlayerWhetherTheyAreReady) {
    connect({.asks_to_be_ready = true});
    match3_lobby_enter_queue(net, nullptr);
    receive("lobby { game_assigned { " + sent_key() + " game_id: 'g1' ready_within_ms: 9000 } }");
    EXPECT_EQ(next().lobby->game_assigned->ready_within_ms, 9000U);
    EXPECT_THAT(sent(), IsEmpty());
}

TEST_F(SessionLobby, FollowingGoesOnAfterAReconnectUntilItIsLeft) {
    connect();
    const match3_v1_follow follow{.game_id = "g1"};
    match3_lobby_follow(net, &follow);
    reconnect();
    EXPECT_THAT(sent(), ElementsAre(R"(lobby { follow { game_id: "g1" } })"));
    match3_session_leave(net);
    reconnect();
    EXPECT_THAT(sent(), IsEmpty());
}

class SessionBoard : public SessionFixture {};

TEST_F(SessionBoard, AnUpdateIsItsMoveThenItsWavesThenTheBoard) {
    sit_down();
    const Lines after = {"RYGB", "GBGY", "BR#G", "YGB."};
    receive(client::update_to(after,
                              "shuffle { moved: [1, 9, 9, 1] } state { number: 1 } "
                              "waves { cleared: 6 entered: [6, 2] sources: 3 slides: [6, 3, 6] points: 10 "
                              "        shots { at: 6 lands_on: 0 } } aftermath { changed: [0, 1] }"));
    EXPECT_EQ(next().kind, MATCH3_ON_MOVE);

    const match3_session_event& cascade = next();
    ASSERT_EQ(cascade.kind, MATCH3_ON_WAVE);
    const match3_wave& wave = *cascade.wave;
    EXPECT_THAT(wave.shots[0], testing::FieldsAre(MATCH3_SHOT_FLYER, 2, 1, testing::_, 0, 0, 0));
    EXPECT_THAT(wave.cleared[0], testing::FieldsAre(2, 1, 1));
    EXPECT_THAT(wave.entered[0], testing::FieldsAre(3, 0, 2, 1, 2, 1, testing::NotNull()));
    EXPECT_EQ(cascade.cells[6], 2U);
    EXPECT_EQ(cascade.cells[1], 1U) << "the shuffle is still to come";

    EXPECT_EQ(next().wave->kind, MATCH3_WAVE_AFTERMATH);
    EXPECT_THAT(next().wave->moved[0], testing::FieldsAre(1, 0, 1, 2, 1, 0, nullptr));
    EXPECT_EQ(next().kind, MATCH3_ON_BOARD);
}

TEST_F(SessionBoard, AnUpdateWithAWrongChecksumIsNeverShown) {
    sit_down();
    v1::ServerMessage update = client::first_update();
    update.mutable_update()->mutable_state()->set_checksum(1);
    receive(update);
    EXPECT_THAT(kinds(), ElementsAre(MATCH3_ON_ERROR));
    EXPECT_THAT(sent(), ElementsAre(R"(join { game_id: "g1" })"));
}

TEST_F(SessionBoard, AMalformedFrameIsAnErrorAndAReconnect) {
    const std::string update = client::first_update().SerializeAsString();
    const std::string lobby_cut_short = "\x7a\x02\x0a\x05";
    for (const std::string& frame :
         {update.substr(0, update.size() - 1), update + update, lobby_cut_short, std::string(2 << 20, 'x'),
          client::parse("lobby { start_refused {} }").SerializeAsString()}) {
        sit_down();
        receive_bytes(frame);
        EXPECT_THAT(kinds(), ElementsAre(MATCH3_ON_ERROR, MATCH3_ON_DISCONNECTED));
        EXPECT_EQ(match3_session_game(net)->number, 0U);
        EXPECT_EQ(net.socket, 0U);
        pass(4000);
        EXPECT_NE(net.socket, 0U);
    }
}

class SessionSeed : public SessionFixture {
protected:
    static std::string commitment_to(const std::string& secret) {
        const std::string bound =
            std::string("match3 commitment\1\0\0\0", 21) + std::string(16, '\x11') + level_hash + secret;
        std::string hash(SHA256_DIGEST_LENGTH, '\0');
        SHA256(reinterpret_cast<const unsigned char*>(bound.data()), bound.size(),
               reinterpret_cast<unsigned char*>(hash.data()));
        return hash;
    }

    void join() {
        connect();
        match3_session_join(net, game_id.c_str());
    }

    void offer(const std::string& secret) {
        v1::ServerMessage message;
        message.mutable_offer()->set_game_id(game_id);
        message.mutable_offer()->set_commitment(commitment_to(secret));
        receive(message);
        kinds();
    }

    /// The snapshot agrees with the secret, as a cheating server would see to.
    std::uint32_t reveal(const std::string& secret) {
        v1::ServerMessage first = client::snapshot(client::dealt, 0, game_id);
        first.mutable_snapshot()->set_rules_version(1);
        first.mutable_snapshot()->set_level_hash(level_hash);
        first.mutable_snapshot()->set_commitment(commitment_to(secret));
        v1::ServerMessage last = client::last_update(client::dealt, 1);
        last.mutable_update()->mutable_state()->set_secret(secret);
        receive(first);
        receive(last);
        for (const match3_session_event* event = nullptr; (event = match3_session_poll(net)) != nullptr;) {
            if (event->kind == MATCH3_ON_GAME_OVER) return event->seed;
        }
        return UINT32_MAX;
    }

    static inline const std::string game_id = std::string(32, '1');
    static inline const std::string level_hash = std::string(32, 'h');
    const std::string promised = std::string(32, 'a');
    const std::string other = std::string(32, 'b');
};

TEST_F(SessionSeed, IsFairIfTheSecretIsTheOneOffered) {
    join();
    offer(promised);
    EXPECT_EQ(reveal(promised), MATCH3_SEED_FAIR);
}

TEST_F(SessionSeed, IsHeldToTheFirstOfferAlsoAfterARestart) {
    join();
    offer(promised);
    const Lines first = sent();
    join();
    offer(other);
    EXPECT_EQ(sent(), first) << "the nonce is the same";
    EXPECT_EQ(reveal(other), MATCH3_SEED_UNFAIR);
}

TEST_F(SessionSeed, IsUnknownWithoutAnOffer) {
    join();
    EXPECT_EQ(reveal(promised), MATCH3_SEED_UNKNOWN);
}

}  // namespace
}  // namespace match3::sdk
