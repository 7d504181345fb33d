#include "match3/v1/api.pb.h"
#include "tests/unit/server/node_fixture.hpp"

namespace match3::server {
namespace {

class Connections : public NodeFixture {
protected:
    void expect_closed(Phone& phone, v1::CloseCode code, v1::ErrorCode cause) {
        settle();
        ASSERT_FALSE(phone.inbox.empty());
        EXPECT_EQ(phone.inbox.back().error().code(), cause);
        EXPECT_EQ(phone.close_code, code);
    }

    static std::string hello(const std::string& token, int version = 1) {
        return R"({"hello": {"protocolVersion": )" + std::to_string(version) + R"(, "token": ")" + token + "\"}}";
    }
};

TEST_F(Connections, AHelloNeedsAKnownTokenAndVersion) {
    Phone& unknown = open();
    send(unknown, hello("guess"));
    expect_closed(unknown, v1::CLOSE_CODE_UNAUTHENTICATED, v1::ERROR_CODE_UNAUTHENTICATED);
    Phone& future = open();
    send(future, hello(new_guest(), 2));
    expect_closed(future, v1::CLOSE_CODE_UNSUPPORTED, v1::ERROR_CODE_UNSUPPORTED);
}

TEST_F(Connections, TheWelcomeListsUnfinishedGames) {
    Phone& phone = start("classic");
    const std::string unfinished = phone.game_id;
    enter(phone, request_game(phone, "MODE_SOLO", "last").game_assigned().game_id());
    play_hint(phone);
    const v1::Welcome welcome = ask(open(), hello(phone.token)).welcome();
    ASSERT_EQ(welcome.unfinished_size(), 1);
    EXPECT_EQ(welcome.unfinished(0).game_id(), unfinished);
    EXPECT_EQ(welcome.unfinished(0).level(), "classic");
}

TEST_F(Connections, AMessageOutOfOrderEndsOnlyItsSender) {
    Phone& bystander = start("classic");
    const std::string ready = R"({"ready": {"nonce": "AAAAAAAAAAAAAAAAAAAAAA=="}})";
    for (const std::string& message : {std::string(R"({"move": {}})"), std::string(R"({"resign": {}})"), ready}) {
        for (Phone* phone : {&open(), &sign_in()}) {
            send(*phone, message);
            expect_closed(*phone, v1::CLOSE_CODE_PROTOCOL_ERROR, v1::ERROR_CODE_OUT_OF_ORDER);
        }
    }
    Phone& twice = sign_in();
    send(twice, hello(twice.token));
    expect_closed(twice, v1::CLOSE_CODE_PROTOCOL_ERROR, v1::ERROR_CODE_OUT_OF_ORDER);
    EXPECT_EQ(play_hint(bystander).state().number(), 1U);
}

TEST_F(Connections, AMalformedMessageGetsItsCause) {
    for (const std::string bytes : {"", "\xff\xff\xff", "\x0a\x7f", "\x22\x03\x0a\x01x", "\x50\x01"}) {
        Phone& phone = start("classic");
        node().received(phone.connection, bytes, Encoding::binary);
        expect_closed(phone, v1::CLOSE_CODE_PROTOCOL_ERROR, v1::ERROR_CODE_MALFORMED);
    }
    for (const std::string& text : {std::string("{"), std::string(R"({"helo": {}})"), std::string(4000, '[')}) {
        Phone& phone = open(Encoding::json);
        node().received(phone.connection, text, Encoding::json);
        expect_closed(phone, v1::CLOSE_CODE_PROTOCOL_ERROR, v1::ERROR_CODE_MALFORMED);
    }
}

TEST_F(Connections, ALobbyRequestFromALaterReleaseLeavesTheGameAlone) {
    Phone& phone = start("classic");
    node().received(phone.connection, "\x7a\x02\x48\x01", Encoding::binary);
    EXPECT_EQ(take(phone).lobby().unsupported().code(), v1::ERROR_CODE_UNSUPPORTED);
    EXPECT_EQ(play_hint(phone).state().number(), 1U);
}

TEST_F(Connections, DamagedMessagesNeverHarmTheNode) {
    const google::protobuf::LogSilencer silencer;
    Phone* phone = &start("classic");
    const std::string samples[] = {hint_message(*phone), join_message(phone->game_id), hello(phone->token),
                                   R"({"lobby": {"startGame": {"requestKey": "0123456789abcdef", "mode": 2}}})"};
    for (int i = 0; i < 1000; ++i) {
        std::string bytes = parsed<v1::ClientMessage>(samples[i % 4]).SerializeAsString();
        bytes[machine.random_bits() % bytes.size()] = static_cast<char>(machine.random_bits());
        node().received(phone->connection, bytes, Encoding::binary);
        settle();
        ASSERT_TRUE(!phone->inbox.empty() || phone->close_code != 0) << "sample " << i << " got no answer";
        phone = &reconnect(*phone);
    }
}

TEST_F(Connections, TheNewestDeviceWinsAndALateCloseDoesNotUnseatIt) {
    Phone& old = start("classic");
    Phone& fresh = reconnect(old);
    EXPECT_EQ(old.close_code, v1::CLOSE_CODE_REPLACED);
    node().closed(old.connection);
    EXPECT_EQ(play_hint(fresh).state().number(), 1U);
}

TEST_F(Connections, AHelloThatWasSlowOnAnOldLinkDoesNotUnseatTheNewOne) {
    Phone& slow = open();
    Phone& fresh = start("classic");
    send(slow, hello(fresh.token));
    settle();
    EXPECT_EQ(slow.close_code, v1::CLOSE_CODE_REPLACED);
    EXPECT_EQ(play_hint(fresh).state().number(), 1U);
}

TEST_F(Connections, ABanEndsTheConnectionAndLiftingItRestoresTheGame) {
    const auto guest = parsed<v1::CreateGuestResponse>(http("POST", "/api/v1/guests").body);
    Phone& phone = sign_in(guest.token());
    enter(phone, request_game(phone, "MODE_SOLO", "classic").game_assigned().game_id());
    const std::string ban = "/admin/v1/players/" + guest.player_id() + "/ban";

    EXPECT_EQ(http("PUT", ban, Machine::admin_token).status, 200);
    expect_closed(phone, v1::CLOSE_CODE_BANNED, v1::ERROR_CODE_BANNED);
    Phone& again = open();
    send(again, hello(guest.token()));
    expect_closed(again, v1::CLOSE_CODE_BANNED, v1::ERROR_CODE_BANNED);
    EXPECT_EQ(http("GET", "/api/v1/campaign", guest.token()).status, 403);

    EXPECT_EQ(http("DELETE", ban, Machine::admin_token).status, 200);
    EXPECT_EQ(reconnect(phone).state.checksum(), phone.state.checksum());
}

TEST_F(Connections, AFloodIsClosedButTheAllowedRateIsNot) {
    machine.limits.messages_per_second = 10;
    Phone& phone = sign_in();
    for (int i = 0; i < 200; ++i) {
        send(phone, R"({"ping": {}})");
        wait(100ms);
    }
    EXPECT_EQ(phone.close_code, 0);
    for (int i = 0; i < 21; ++i) send(phone, R"({"ping": {}})");
    expect_closed(phone, v1::CLOSE_CODE_RATE_LIMITED, v1::ERROR_CODE_RATE_LIMITED);
}

TEST_F(Connections, AnswersCannotPileUpBehindAStalledCommit) {
    Phone& phone = start("classic");
    send(phone, hint_message(phone));
    for (int i = 0; i < 100; ++i) send(phone, join_message(phone.game_id));
    EXPECT_EQ(phone.close_code, v1::CLOSE_CODE_RATE_LIMITED);
}

TEST_F(Connections, SilenceEndsAConnectionButThinkingDoesNot) {
    Phone& mute = open();
    Phone& gone = start("classic");
    Phone& thinker = start("classic");
    wait(12s);
    EXPECT_EQ(mute.close_code, v1::CLOSE_CODE_IDLE);
    for (int i = 0; i < 10; ++i) {
        EXPECT_TRUE(ask(thinker, R"({"ping": {}})").has_pong());
        wait(60s);
    }
    EXPECT_EQ(gone.close_code, v1::CLOSE_CODE_IDLE);
    EXPECT_EQ(play_hint(thinker).state().number(), 1U);
}

}  // namespace
}  // namespace match3::server
