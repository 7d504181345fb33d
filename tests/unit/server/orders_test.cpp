// A backend sees its games and leaderboards through to their ends.

#include "match3/v1/share.pb.h"
#include "server/audit/audit.hpp"
#include "tests/unit/server/staff_fixture.hpp"

namespace match3::server {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Orders : public StaffFixture {
protected:
    void TearDown() override {
        audit(machine.database, {}, {[](const AuditProblem& problem) { ADD_FAILURE() << problem.reason; }});
    }

    v1::CreateGameRequest duel(const std::string& one, const std::string& other) {
        v1::CreateGameRequest request = order("");
        request.set_mode(v1::MODE_DUEL);
        request.set_continue_seconds(0);
        request.set_rated(true);
        request.mutable_seats(0)->set_player_id(one);
        request.add_seats()->set_player_id(other);
        return request;
    }

    v1::Game finish(const std::string& game, const std::string& how, const std::string& body = "") {
        return parsed<v1::Game>(admin("POST", "games/" + game + "/" + how, body).body);
    }

    v1::Event last_event() { return *get<v1::ListEventsResponse>("events").events().rbegin(); }

    /// It ends a minute after the tests' start.
    Response put_cup(const std::string& more = "") {
        return admin("PUT", "leaderboards/named.cup",
                     R"({"tally": "TALLY_WINS", "ends": "2027-01-15T08:01:00Z")" + more + "}");
    }
};

TEST_F(Orders, ASecondDuelForAPlayerIsRefusedAndTheFirstGoesOn) {
    const auto [first, second] = start_pair("MODE_DUEL");
    const Response refused = create(duel(player_id(), id_of(first)));
    EXPECT_THAT(refused, FailsWith(409, v1::ERROR_CODE_BUSY));
    const v1::Error error = parsed<v1::ErrorResponse>(refused.body).error();
    EXPECT_EQ(error.player_id(), id_of(first));
    EXPECT_EQ(error.game_id(), first.game_id);
    EXPECT_EQ(move(first).state().number(), 1U);
}

TEST_F(Orders, EndingOrCancellingFreesAPlayerWhoIsLockedOut) {
    machine.limits.unfinished_games = 2;
    const Phone played = join(order("classic"));
    const std::string unopened = parsed<v1::Game>(create(order("classic")).body).game_id();
    EXPECT_THAT(create(order("classic")), FailsWith(409, v1::ERROR_CODE_TOO_MANY_GAMES));
    restart();
    for (int repeat = 0; repeat < 2; ++repeat) {
        EXPECT_EQ(finish(played.game_id, "end").end_reason(), v1::END_REASON_ABANDONED);
        EXPECT_EQ(finish(unopened, "end").void_reason(), v1::VOID_REASON_CANCELLED);
    }
    EXPECT_EQ(get<v1::ListEventsResponse>("events").events_size(), 2);
    EXPECT_EQ(record_of(played).ending.value().seats[0].verdict, Verdict::lost);
    EXPECT_THAT(admin("POST", "games/" + played.game_id + "/cancel"), FailsWith(409, v1::ERROR_CODE_CONFLICT));
    EXPECT_EQ(create(order("classic")).status, 200);
}

TEST_F(Orders, ACancelledDuelCountsForNothingAndItsPlayersAreTold) {
    const auto [first, second] = start_pair("MODE_DUEL");
    move(first);
    for (int repeat = 0; repeat < 2; ++repeat) {
        EXPECT_EQ(finish(first.game_id, "cancel").void_reason(), v1::VOID_REASON_CANCELLED);
    }
    EXPECT_EQ(second.close_code, v1::CLOSE_CODE_TRY_AGAIN);
    restart();
    EXPECT_EQ(enter(sign_in(second.token), second.game_id).join_refused().error().code(), v1::ERROR_CODE_GAME_VOID);
    EXPECT_EQ(last_event().game_voided().game_id(), first.game_id);
    EXPECT_EQ(rating(second, v1::MODE_DUEL), 1500);
}

TEST_F(Orders, ADuelIsEndedAgainstThePlayerWhoIsNamed) {
    const auto [first, second] = start_pair("MODE_DUEL");
    const std::string path = "games/" + first.game_id + "/end";
    EXPECT_THAT(admin("POST", path), FailsWith(400, v1::ERROR_CODE_MALFORMED));
    EXPECT_THAT(admin("POST", path, R"({"playerId": ")" + player_id() + "\"}"),
                FailsWith(400, v1::ERROR_CODE_MALFORMED));
    finish(first.game_id, "end", R"({"playerId": ")" + id_of(second) + "\"}");
    EXPECT_EQ(summary(first).result().verdict(), v1::VERDICT_WON);
}

TEST_F(Orders, APlayerIsInvitedAtOnceAndOnEachReturnAndMayDecline) {
    Phone& unaware = sign_in(token_for(player_id("bob")));
    capabilities = "[1, 2, 3, 4, 5, 6, 7, 8]";
    Phone& phone = sign_in(token_for(player_id()));
    phone.game_id = parsed<v1::Game>(create(duel(player_id(), player_id("bob"))).body).game_id();
    settle();
    const v1::Invitation invitation = take(phone).lobby().invitation();
    EXPECT_EQ(invitation.game_id(), phone.game_id);
    EXPECT_EQ(invitation.people(1).player_id(), player_id("bob"));
    EXPECT_NEAR(invitation.ready_within_ms(), 600'000, 100);
    EXPECT_THAT(unaware.inbox, IsEmpty());

    Phone& again = open();
    send(again, R"({"hello": {"protocolVersion": 1, "capabilities": )" + capabilities + R"(, "token": ")" +
                    phone.token + "\"}}");
    settle();
    EXPECT_TRUE(take(again).has_welcome());
    EXPECT_EQ(take(again).lobby().invitation().game_id(), phone.game_id);
    EXPECT_EQ(request(again, "enterQueue", mode_field("MODE_DUEL")).start_refused().error().game_id(), phone.game_id);
    EXPECT_EQ(call(phone, "POST", "games/" + phone.game_id + "/withdraw").status, 200);
    EXPECT_TRUE(last_event().has_game_voided());
    EXPECT_TRUE(request(again, "enterQueue", mode_field("MODE_DUEL")).has_queued());
}

TEST_F(Orders, TheFeedSaysWhatHelpWasUsed) {
    v1::CreateGameRequest request = order("hopeless");
    request.mutable_seats(0)->mutable_boosters()->set_hammer(3);
    request.mutable_seats(0)->mutable_boosters()->set_shuffle(1);
    Phone& phone = join(request);
    for (const std::string number : {"0", "1"}) {
        ask(phone, R"({"move": {"onNumber": )" + number + R"(, "boost": {"booster": "BOOSTER_HAMMER"}}})");
    }
    play_hint(phone);
    grant(phone, 1, 5);
    resign(phone);
    const v1::GameSeat seat = last_event().game_finished().seats(0);
    EXPECT_EQ(seat.boosters_used().hammer(), 2U);
    EXPECT_EQ(seat.boosters_used().shuffle(), 0U);
    EXPECT_EQ(seat.continues_used(), 1U);
    EXPECT_TRUE(summary(phone).by_backend());
}

TEST_F(Orders, PlayersStartOnlyTheModesThatAreNamed) {
    machine.limits.client_modes = {Mode::daily, Mode::duel};
    Phone& phone = open();
    const v1::Welcome welcome = ask(phone, R"({"hello": {"protocolVersion": 1, "capabilities": )" + capabilities +
                                               R"(, "token": ")" + new_guest() + "\"}}")
                                    .welcome();
    EXPECT_THAT(welcome.startable_modes(), ElementsAre(v1::MODE_DAILY, v1::MODE_DUEL));
    EXPECT_FALSE(welcome.starts_switched_off());
    EXPECT_EQ(request_game(phone, "MODE_CAMPAIGN", "").start_refused().error().code(), v1::ERROR_CODE_SWITCHED_OFF);
    EXPECT_EQ(request(phone, "createRoom", mode_field("MODE_RACE")).start_refused().error().code(),
              v1::ERROR_CODE_SWITCHED_OFF);
    EXPECT_TRUE(request_game(phone, "MODE_DAILY", "").has_game_assigned());
    EXPECT_TRUE(request(phone, "enterQueue", mode_field("MODE_DUEL")).has_queued());
}

TEST_F(Orders, AGamePlayedAfterALeaderboardsEndDoesNotChangeTheWinner) {
    put_cup();
    Phone& winner = sign_in();
    Phone& late = sign_in();
    beat(winner, late);
    const std::string game = begin_duel(winner, late, "named.cup");
    EXPECT_FALSE(board(winner, "named.cup").leaderboard().final());
    wait(66s);
    const v1::Leaderboard closed = last_event().leaderboard_final();
    EXPECT_EQ(closed.id(), "named.cup");
    EXPECT_TRUE(closed.final());
    EXPECT_EQ(closed.closes().seconds(), closed.ends().seconds());

    const auto before = ranks(winner, "named.cup");
    resign(winner);
    EXPECT_EQ(ranks(winner, "named.cup"), before);
    EXPECT_THAT(get<v1::Game>("games/" + game).seats(1).leaderboards(), ElementsAre("rating.duel"));
    restart();
    wait(10s);
    EXPECT_TRUE(last_event().has_game_finished());
    EXPECT_EQ(put_cup(R"(, "title": "Over")").status, 200);
    EXPECT_THAT(put_cup(R"(, "graceSeconds": 600)"), FailsWith(409, v1::ERROR_CODE_CONFLICT));
    EXPECT_THAT(admin("PUT", "leaderboards/named.cup", R"({"tally": "TALLY_WINS"})"),
                FailsWith(409, v1::ERROR_CODE_CONFLICT));
}

TEST_F(Orders, AGameInPlayAtTheEndCountsWithinTheGrace) {
    put_cup(R"(, "graceSeconds": 20)");
    Phone& winner = sign_in();
    Phone& loser = sign_in();
    begin_duel(winner, loser, "named.cup");
    wait(70s);
    resign(loser);
    EXPECT_EQ(board(winner, "named.cup").leaderboard().mine().score(), 1U);
    EXPECT_FALSE(board(winner, "named.cup").leaderboard().final());
    wait(16s);
    EXPECT_EQ(last_event().leaderboard_final().players(), 2U);
}

TEST_F(Orders, SupportFindsAPlayerByWhateverTheyCanReadOut) {
    Phone& phone = start("classic");
    resign(phone);
    call(phone, "PUT", "me/name", R"({"name": "Änne B"})");
    const std::string id = id_of(phone);
    const auto search = [&](const std::string& text) { return get<v1::SearchResponse>("search?q=" + text); };
    std::string short_id = id.substr(0, 8);
    for (char& digit : short_id) digit = static_cast<char>(std::toupper(digit));
    for (const std::string& text :
         {"Player+" + short_id, "+" + id + "+", id.substr(0, 9), std::string("%C3%84NNE+b")}) {
        ASSERT_EQ(search(text).players_size(), 1) << text;
        EXPECT_EQ(search(text).players(0).player_id(), id);
    }
    const std::string ada = player_id();
    EXPECT_EQ(search("ada").players(0).player_id(), ada);
    const std::string code =
        parsed<v1::ShareGameResponse>(call(phone, "POST", "games/" + phone.game_id + "/share").body).code();
    EXPECT_EQ(search("https://play.example/replay/%23share%3D" + code).games(0).game_id(), phone.game_id);
    EXPECT_EQ(search(id.substr(0, 7)).players_size(), 0);
    EXPECT_THAT(admin("GET", "search?q=+"), FailsWith(400, v1::ERROR_CODE_MALFORMED));
}

}  // namespace
}  // namespace match3::server
