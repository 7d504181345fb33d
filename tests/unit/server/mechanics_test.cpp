// Rules version 2 on the server: who is given such a game, what they are sent, and boosters granted during play.

#include <algorithm>

#include "server/audit/audit.hpp"
#include "tests/unit/server/backend_fixture.hpp"

namespace match3::server {
namespace {

using testing::ElementsAre;

const std::string first_release = "[1, 2, 3, 4, 5, 6, 7, 8]";
const std::string all_capabilities = "[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14]";

class Mechanics : public BackendFixture {
protected:
    Mechanics() {
        machine.levels.push_back(parse_level(R"(
            moves = 3
            finale = true
            goal = { covers = true }
            boosters = { row = 1 }
            board = """
            ?  ?    ?      ?  ?+OUT1
            ?  -    ?+ICE  ?  ?
            ?  ?+|  ?      ?  ?
            ?+IN1 ? ?      XR ?
            """)",
                                             "mixed.toml"));
        machine.levels.push_back(parse_level("moves = 1\ngoal = { score = 1000000 }", "brief.toml"));
        machine.levels.push_back(parse_level("tap = true", "tapping.toml"));
        machine.limits.modes.duel_level = "tapping";
        restart();
        capabilities = all_capabilities;
    }

    void TearDown() override {
        audit(machine.database, {}, {[](const AuditProblem& problem) { ADD_FAILURE() << problem.reason; }});
    }

    Response give(const Phone& phone, const std::string& key, const std::string& booster, int count = 1) {
        return admin("POST", "games/" + phone.game_id + "/boosters",
                     R"({"requestKey": "a-grant-named-)" + key + R"(", "booster": "BOOSTER_)" + booster +
                         R"(", "count": )" + std::to_string(count) + "}");
    }

    v1::ServerMessage use(Phone& phone, const std::string& booster) {
        return ask(phone, R"({"move": {"onNumber": )" + std::to_string(phone.state.number()) +
                              R"(, "boost": {"booster": "BOOSTER_)" + booster + R"(", "cells": {"fromY": 3}}}})");
    }

    int events_of(v1::Event::KindCase kind) {
        const auto feed = get<v1::ListEventsResponse>("events");
        return static_cast<int>(std::count_if(feed.events().begin(), feed.events().end(),
                                              [&](const v1::Event& event) { return event.kind_case() == kind; }));
    }
};

TEST_F(Mechanics, ASnapshotHasTheTerrainAndATapWinsWithAFinale) {
    Phone& phone = sign_in();
    const v1::Snapshot snapshot =
        enter(phone, request_game(phone, "MODE_SOLO", "mixed").game_assigned().game_id()).snapshot();
    EXPECT_EQ(snapshot.rules_version(), 2U);
    EXPECT_THAT(snapshot.terrain().walls(), ElementsAre(11, 12));
    EXPECT_THAT(snapshot.terrain().portals(), ElementsAre(15, 4));
    EXPECT_EQ(snapshot.terrain().covers(0).token(), "ICE");
    EXPECT_TRUE(snapshot.profiles(static_cast<int>(snapshot.cells(6)) - 1).taps());

    const v1::Update update =
        ask(phone, R"({"move": {"swap": {"fromX": 1, "fromY": 1, "toX": 1, "toY": 1}}})").update();
    EXPECT_EQ(update.state().ending().reason(), v1::END_REASON_GOAL_REACHED);
    EXPECT_EQ(update.finale(0).changed_size(), 2 * 2);
    EXPECT_EQ(record_of(phone).ending->seats[0].score, update.state().score());
}

TEST_F(Mechanics, AClientOfTheFirstReleaseIsToldWhatItLacksOnEveryWayIn) {
    const Phone& modern = start("mixed");
    v1::CreateGameRequest duel = order("");
    duel.set_mode(v1::MODE_DUEL);
    duel.set_continue_seconds(0);
    duel.add_seats()->set_player_id(player_id("bob"));
    const std::string duel_id = parsed<v1::Game>(create(duel).body).game_id();

    capabilities = first_release;
    Phone& old = sign_in(modern.token);
    const v1::Error refused = request_game(old, "MODE_SOLO", "mixed").start_refused().error();
    EXPECT_EQ(refused.code(), v1::ERROR_CODE_UNSUPPORTED);
    EXPECT_EQ(refused.message(),
              "the game needs CAPABILITY_RULES_2, CAPABILITY_TAPS, CAPABILITY_FLOORS_AND_COVERS, CAPABILITY_OBSTACLES, "
              "CAPABILITY_PATHS, CAPABILITY_FINALE");
    EXPECT_EQ(ask(old, join_message(modern.game_id)).join_refused().error().message(), refused.message());
    const std::string for_duels = "the game needs CAPABILITY_RULES_2, CAPABILITY_TAPS";
    EXPECT_EQ(ask(old, R"({"join": {"watch": true, "gameId": ")" + duel_id + "\"}}").join_refused().error().message(),
              for_duels);
    for (const std::string kind : {"enterQueue", "createRoom", "startGame"}) {
        const std::string request = (R"({"lobby": {")" + kind)
                                        .append(R"(": {"mode": "MODE_DUEL", "requestKey": "a-key-for-)")
                                        .append(kind)
                                        .append("\"}}}");
        EXPECT_EQ(ask(old, request).lobby().start_refused().error().message(), for_duels) << kind;
    }
    EXPECT_TRUE(request_game(old, "MODE_SOLO", "classic").has_game_assigned());
}

TEST_F(Mechanics, TheListOfLevelsSaysWhatEachNeeds) {
    const auto summary = [&](const std::string& id) {
        return parsed<v1::LevelSummary>(http("GET", "/api/v1/levels/" + id).body);
    };
    EXPECT_THAT(summary("tapping").needs(), ElementsAre(v1::CAPABILITY_RULES_2, v1::CAPABILITY_TAPS));
    EXPECT_THAT(summary("classic").needs(), ElementsAre());
    EXPECT_EQ(summary("mixed").terrain().covers(0).token(), "ICE");
}

TEST_F(Mechanics, AGrantIsMadeOnceWhateverIsRepeatedOrRestarted) {
    v1::CreateGameRequest request = order("brief");
    request.set_takes_grants(true);
    Phone& phone = join(request);
    EXPECT_EQ(give(phone, "one", "ROW", 2).status, 200);
    EXPECT_EQ(take(phone).update().state().boosters().row(), 2U);
    EXPECT_THAT(give(phone, "two", "ROW", 100), FailsWith(400, v1::ERROR_CODE_MALFORMED));

    restart();
    EXPECT_EQ(give(phone, "one", "ROW", 2).status, 200);
    EXPECT_THAT(give(phone, "one", "HAMMER", 2), FailsWith(409, v1::ERROR_CODE_CONFLICT));
    Phone& back = reconnect(phone);
    EXPECT_EQ(use(back, "ROW").update().state().boosters().row(), 1U);
    ask(back, R"({"resign": {}})");
    EXPECT_EQ(give(back, "one", "ROW", 2).status, 200);
    EXPECT_EQ(parsed<v1::ErrorResponse>(give(back, "two", "ROW").body).error().message(), "the game has ended");

    EXPECT_EQ(events_of(v1::Event::kBoostersGranted), 1);
    const v1::GameSeat seat = get<v1::Game>("games/" + phone.game_id).seats(0);
    EXPECT_EQ(seat.boosters_granted().row(), 2U);
    EXPECT_EQ(seat.boosters_used().row(), 1U);
    EXPECT_EQ(record_of(back).opening.rules, 2U);
}

TEST_F(Mechanics, AGameWithAGrantStaysThoughNobodyMoved) {
    Phone& plain = start("mixed");
    ask(plain, R"({"resign": {}})");
    EXPECT_EQ(events_of(v1::Event::kGameFinished), 1);
    Phone& buyer = start("mixed");
    EXPECT_EQ(give(buyer, "one", "HAMMER").status, 200);
    take(buyer);
    ask(buyer, R"({"resign": {}})");
    EXPECT_EQ(events_of(v1::Event::kGameFinished), 2);

    restart(8 * 24h);
    wait(2s);
    EXPECT_EQ(admin("GET", "games/" + plain.game_id).status, 404);
    EXPECT_EQ(admin("GET", "games/" + buyer.game_id).status, 200);
    EXPECT_EQ(events_of(v1::Event::kBoostersGranted), 1);
}

TEST_F(Mechanics, AGameOfVersion1TakesNoGrant) {
    const Phone& phone = join(order("brief"));
    EXPECT_EQ(parsed<v1::ErrorResponse>(give(phone, "one", "HAMMER").body).error().code(), v1::ERROR_CODE_NOT_ALLOWED);
}

TEST_F(Mechanics, ExtraMovesGrantedDuringAnOfferEndItAndLeaveNoContinueToPayFor) {
    v1::CreateGameRequest request = order("brief");
    request.set_takes_grants(true);
    Phone& phone = join(request);
    EXPECT_FALSE(play_hint(phone).state().continue_offer().booster_only());
    give(phone, "one", "EXTRA_MOVES");
    EXPECT_EQ(take(phone).update().state().continue_offer().number(), 1U);
    EXPECT_EQ(use(phone, "EXTRA_MOVES").update().state().moves_left(), 5U);
    EXPECT_THAT(grant(phone, 1, 5), FailsWith(409, v1::ERROR_CODE_NO_CONTINUE_OFFER));
    while (!phone.state.has_continue_offer()) play_hint(phone);
    EXPECT_EQ(grant(phone, 2, 5).status, 200);
}

TEST_F(Mechanics, AGameWaitsAWhileForTheExtraMovesThatItsSeatHolds) {
    v1::CreateGameRequest request = order("brief");
    request.set_takes_grants(true);
    request.set_continue_seconds(0);
    request.mutable_seats(0)->mutable_boosters()->set_extra_moves(1);
    Phone& phone = join(request);
    EXPECT_TRUE(play_hint(phone).state().continue_offer().booster_only());
    EXPECT_EQ(events_of(v1::Event::kContinueOffered), 0);
    EXPECT_THAT(grant(phone, 1, 5), FailsWith(409, v1::ERROR_CODE_NO_CONTINUE_OFFER));
    wait(std::chrono::seconds(extra_moves_wait_seconds + 1));
    EXPECT_EQ(get<v1::Game>("games/" + phone.game_id).end_reason(), v1::END_REASON_OUT_OF_MOVES);
}

}  // namespace
}  // namespace match3::server
