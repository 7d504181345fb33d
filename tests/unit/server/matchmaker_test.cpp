#include <random>

#include "server/lobby/pairing.hpp"
#include "tests/unit/server/contest_fixture.hpp"

namespace match3::server {
namespace {

using Queue = ContestFixture;
using Room = ContestFixture;
using Rematch = ContestFixture;

constexpr const char* stop_waiting = R"({"lobby": {"stopWaiting": {}}})";
constexpr const char* start_room = R"({"lobby": {"startRoom": {}}})";

TEST(Pairing, EveryPairFitsBothWindowsAndNoTwoThatAreLeftDo) {
    std::mt19937 random(6);
    for (int round = 0; round < 200; ++round) {
        Pairing pairing(static_cast<int>(random() % 20), static_cast<int>(random() % 5));
        std::map<Pairing::Ticket, std::pair<int, Time>> waiting;
        Time now{};
        for (Pairing::Ticket ticket = 1; ticket <= 60; ++ticket) {
            now += 1ms * (random() % 400);
            waiting[ticket] = {random() % 2'000, now};
            pairing.add(ticket, waiting[ticket].first, now);
        }
        const auto fit = [&](std::pair<int, Time> a, std::pair<int, Time> b) {
            return std::abs(a.first - b.first) <= pairing.window_after(now - std::max(a.second, b.second));
        };
        for (const auto& [a, b] : pairing.take_pairs(now, 100)) {
            EXPECT_TRUE(fit(waiting.at(a), waiting.at(b)));
            EXPECT_EQ(waiting.erase(a) + waiting.erase(b), 2U);
        }
        EXPECT_EQ(pairing.size(), waiting.size());
        for (const auto& [a, first] : waiting) {
            for (const auto& [b, second] : waiting) EXPECT_TRUE(a == b || !fit(first, second));
        }
    }
}

TEST(Pairing, ANewcomerTakesTheNearerRatingAndTheLongestWaitersGoFirst) {
    Pairing pairing(100, 0);
    Pairing::Ticket ticket = 0;
    for (const int rating : {1400, 1560, 1500, 900, 900}) pairing.add(++ticket, rating, {});
    EXPECT_THAT(pairing.take_pairs({}, 1), testing::ElementsAre(testing::Pair(2, 3)));
    EXPECT_THAT(pairing.take_pairs({}, 1), testing::ElementsAre(testing::Pair(4, 5)));
}

TEST_F(Queue, TheWindowWidensUntilUnequalPlayersMeet) {
    const auto [loser, winner] = start_pair("MODE_DUEL");
    ask(loser, resign_message);
    const v1::Standings result = standings(winner);
    const int gap = std::abs(result.seats(0).rating_change() - result.seats(1).rating_change());
    winner.inbox.clear();
    for (Phone* phone : {&loser, &winner}) {
        EXPECT_EQ(request(*phone, "enterQueue", mode_field("MODE_DUEL")).queued().window(), 100U);
    }
    wait(1s * ((gap - 100) / 25) - 500ms);
    EXPECT_GT(winner.inbox.back().lobby().queued().window(), 200U);
    wait(2s);
    EXPECT_EQ(winner.inbox.back().lobby().game_assigned().ready_within_ms(), 15'000U);
}

TEST_F(Queue, ModesDoNotMixAndALongWaitOffersTheBot) {
    Phone& phone = sign_in();
    request(phone, "enterQueue", mode_field("MODE_DUEL"));
    request(sign_in(), "enterQueue", mode_field("MODE_RACE"));
    wait(14s);
    EXPECT_FALSE(phone.inbox.back().lobby().queued().bot_offered());
    wait(2'100ms);
    EXPECT_TRUE(phone.inbox.back().lobby().queued().bot_offered());
    phone.inbox.clear();
    EXPECT_TRUE(request_game(phone, "MODE_DUEL", "").has_game_assigned());
    EXPECT_EQ(node().waiting_players(), 1U);
}

TEST_F(Queue, WhoeverCancelsOrDropsIsNotPaired) {
    Phone& cancels = sign_in();
    send(cancels, R"({"lobby": {"enterQueue": {"requestKey": "changed-my-mind-at-once", "mode": "MODE_RACE"}}})");
    send(cancels, stop_waiting);
    settle();
    EXPECT_TRUE(take(cancels).lobby().has_queued());
    EXPECT_EQ(take(cancels).lobby().wait_ended().request_key(), "changed-my-mind-at-once");
    Phone& drops = sign_in();
    request(drops, "enterQueue", mode_field("MODE_RACE"));
    node().closed(drops.connection);
    request(sign_in(), "enterQueue", mode_field("MODE_RACE"));
    wait(5s);
    EXPECT_TRUE(node().games().empty());
}

TEST_F(Queue, ACancelThatComesTooLateIsAnsweredAfterTheGame) {
    Phone& phone = sign_in();
    request(phone, "enterQueue", mode_field("MODE_RACE"));
    request(sign_in(), "enterQueue", mode_field("MODE_RACE"));
    machine.elapsed += 200ms;
    send(phone, stop_waiting);
    node().tick();
    settle();
    EXPECT_TRUE(take(phone).lobby().has_game_assigned());
    EXPECT_TRUE(take(phone).lobby().has_wait_ended());
}

TEST_F(Queue, ALostAssignmentIsGivenAgainAndASecondGameIsNot) {
    Phone& phone = sign_in();
    const std::string entry = post(phone, "enterQueue", mode_field("MODE_RACE"));
    post(sign_in(), "enterQueue", mode_field("MODE_RACE"));
    wait(250ms);
    take_assignments({&phone});
    restart();
    Phone& back = sign_in(phone.token);
    const v1::GameAssigned again = ask(back, entry).lobby().game_assigned();
    EXPECT_EQ(again.game_id(), phone.game_id);
    EXPECT_GT(again.ready_within_ms(), 14'000U);
    for (const char* kind : {"enterQueue", "createRoom", "startGame"}) {
        EXPECT_EQ(request(back, kind, mode_field("MODE_DUEL")).start_refused().error().code(), v1::ERROR_CODE_BUSY);
    }
}

TEST_F(Queue, WhoeverIsPairedWithAPlayerWhoCannotPlayKeepsTheirPlace) {
    Phone& muddled = sign_in();
    ask(muddled, R"({"lobby": {"enterQueue": {"requestKey": "one-key-for-two-games", "mode": "MODE_RACE"}}})");
    request_game(muddled, "MODE_SOLO", "classic", "one-key-for-two-games");
    Phone& patient = sign_in();
    request(patient, "enterQueue", mode_field("MODE_RACE"));
    wait(250ms);
    EXPECT_EQ(take(muddled).lobby().game_assigned().mode(), v1::MODE_SOLO);
    request(muddled, "enterQueue", mode_field("MODE_RACE"));
    wait(250ms);
    take_assignments({&muddled, &patient});
    EXPECT_EQ(muddled.game_id, patient.game_id);
}

TEST_F(Queue, TakingTheBotAsAnOpponentIsFoundGivesOneGame) {
    Phone& phone = sign_in();
    const std::string fields = R"({"requestKey": "one-key-for-both-ways", "mode": "MODE_RACE"}}})";
    ask(phone, R"({"lobby": {"enterQueue": )" + fields);
    request(sign_in(), "enterQueue", mode_field("MODE_RACE"));
    machine.elapsed += 200ms;
    send(phone, R"({"lobby": {"startGame": )" + fields);
    node().tick();
    settle();
    ASSERT_EQ(node().games().size(), 1U);
    for (int answer = 0; answer < 2; ++answer) {
        EXPECT_EQ(take(phone).lobby().game_assigned().game_id(), to_hex(node().games().begin()->first));
    }
}

TEST_F(Queue, BadRequestsAreRefusedByName) {
    const auto code = [&](Phone& phone, const std::string& mode) {
        return request(phone, "enterQueue", R"("mode": )" + mode).start_refused().error().code();
    };
    for (const char* mode : {"0", "2", "99", "261"}) EXPECT_EQ(code(sign_in(), mode), v1::ERROR_CODE_MALFORMED);
    capabilities = "[1, 2, 3, 4, 5]";
    EXPECT_EQ(code(sign_in(), "5"), v1::ERROR_CODE_UNSUPPORTED);
    machine.limits.client_modes = {};
    EXPECT_EQ(code(sign_in(), "5"), v1::ERROR_CODE_SWITCHED_OFF);
}

TEST_F(Room, OnlyItsHostStartsItAndItsCodeIsThenUsedUp) {
    Phone& host = sign_in();
    const std::string creation = post(host, "createRoom", mode_field("MODE_DUEL"));
    const std::string code = take(host).lobby().room().code();
    EXPECT_THAT(code, testing::MatchesRegex("[2-9A-Z]{6}"));
    EXPECT_EQ(ask(host, creation).lobby().room().code(), code);
    EXPECT_EQ(ask(host, start_room).lobby().refused().code(), v1::ERROR_CODE_NOT_ALLOWED);

    std::string typed = " " + code.substr(0, 3) + "-" + code.substr(3);
    for (char& c : typed) c = static_cast<char>(std::tolower(c));
    Phone& guest = sign_in();
    EXPECT_EQ(request(guest, "joinRoom", code_field(typed)).room().members_size(), 2);
    EXPECT_EQ(take(host).lobby().room().members_size(), 2);
    Phone& third = sign_in();
    EXPECT_EQ(request(third, "joinRoom", code_field(code)).start_refused().error().code(), v1::ERROR_CODE_FULL);
    EXPECT_EQ(ask(guest, start_room).lobby().refused().code(), v1::ERROR_CODE_NOT_ALLOWED);
    const std::string game_id = ask(host, start_room).lobby().game_assigned().game_id();
    EXPECT_EQ(game_id, take(guest).lobby().game_assigned().game_id());
    EXPECT_EQ(request(third, "joinRoom", code_field(code)).start_refused().error().code(), v1::ERROR_CODE_BAD_CODE);
    EXPECT_EQ(node().waiting_players(), 0U);
}

TEST_F(Room, ItOutlivesItsHostsLinkAndPassesOnWhenTheHostLeaves) {
    Phone& host = sign_in();
    const v1::Room made = request(host, "createRoom", mode_field("MODE_RACE")).room();
    node().closed(host.connection);
    Phone& guest = sign_in();
    Phone& fickle = sign_in();
    request(fickle, "joinRoom", code_field(made.code()));
    request(guest, "joinRoom", code_field(made.code()));
    node().closed(fickle.connection);
    EXPECT_EQ(take(guest).lobby().room().away_size(), 2);
    Phone& back = sign_in(host.token);
    EXPECT_EQ(request(back, "joinRoom", code_field(made.code())).room().members(0).player_id(),
              made.members(0).player_id());
    EXPECT_TRUE(ask(back, stop_waiting).lobby().has_wait_ended());
    const v1::Room left = guest.inbox.back().lobby().room();
    EXPECT_EQ(left.members_size(), 2);
    EXPECT_THAT(left.away(), testing::ElementsAre(left.members(1).player_id())) << "the host is one who is there";
}

TEST_F(Room, AHostWhoIsBannedOrDeletedWhileAwayLeavesIt) {
    for (const bool banned : {true, false}) {
        Phone& host = sign_in();
        const v1::Room made = request(host, "createRoom", mode_field("MODE_RACE")).room();
        Phone& guest = sign_in();
        request(guest, "joinRoom", code_field(made.code()));
        node().closed(host.connection);
        guest.inbox.clear();
        banned ? admin("PUT", "players/" + made.members(0).player_id() + "/ban")
               : http("DELETE", "/api/v1/me", host.token);
        EXPECT_EQ(take(guest).lobby().room().members_size(), 1);
    }
}

TEST_F(Room, ItsCodeExpires) {
    modes().room_seconds = 20;
    Phone& host = sign_in();
    const std::string code = request(host, "createRoom", mode_field("MODE_RACE")).room().code();
    wait(21s);
    EXPECT_TRUE(take(host).lobby().wait_ended().expired());
    EXPECT_EQ(request(host, "joinRoom", code_field(code)).start_refused().error().code(), v1::ERROR_CODE_BAD_CODE);
}

TEST_F(Room, GuessingIsLimitedAcrossConnections) {
    const std::string code = request(sign_in(), "createRoom", mode_field("MODE_RACE")).room().code();
    const std::string token = new_guest();
    const auto guess = [&](const std::string& typed) { return request(sign_in(token), "joinRoom", code_field(typed)); };
    for (int i = 0; i < 10; ++i)
        EXPECT_EQ(guess(std::string(i, '0')).start_refused().error().code(), v1::ERROR_CODE_BAD_CODE);
    EXPECT_EQ(guess(code).start_refused().error().code(), v1::ERROR_CODE_RATE_LIMITED);
    wait(7s);
    EXPECT_TRUE(guess(code).has_room());
}

TEST_F(Rematch, NeedsAllAndLeavingTakesTheWishBack) {
    const auto [first, second] = start_pair("MODE_RACE");
    EXPECT_EQ(request(sign_in(), "rematch").refused().code(), v1::ERROR_CODE_NOT_ALLOWED);
    EXPECT_EQ(request(first, "rematch").start_refused().error().code(), v1::ERROR_CODE_BUSY);
    ask(first, resign_message);
    second.inbox.clear();
    post(first, "rematch");
    EXPECT_TRUE(standings(second).seats(0).wants_rematch());
    Phone& back = reconnect(first);
    EXPECT_FALSE(standings(second).seats(0).wants_rematch());
    const std::string wish = post(second, "rematch");
    EXPECT_TRUE(second.inbox.empty());
    post(back, "rematch");
    take_assignments({&back, &second});
    EXPECT_NE(back.game_id, first.game_id);
    EXPECT_EQ(ask(second, wish).lobby().game_assigned().game_id(), back.game_id);
    begin({&back, &second});
    EXPECT_LT(standings(back).seats(0).rating().rating(), 1500);
}

}  // namespace
}  // namespace match3::server
