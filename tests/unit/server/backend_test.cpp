#include "tests/unit/server/backend_fixture.hpp"

namespace match3::server {
namespace {

using testing::AllOf;
using testing::Ge;
using testing::HasSubstr;
using testing::Le;
using testing::Not;
using StudioPlayers = BackendFixture;
using OrderedGames = BackendFixture;
using Continues = BackendFixture;
using Fault = FaultyDatabase::Fault;

const std::string nobody(32, '0');

TEST_F(StudioPlayers, AnIdIsOnePlayerAndStaysText) {
    const std::string id = player_id("é '); DROP TABLE players;-- +&=%");
    restart();
    EXPECT_EQ(player_id("é '); DROP TABLE players;-- +&=%"), id);
    EXPECT_EQ(get<v1::Player>("players?studioId=%C3%a9+');%20DROP+TABLE+players;--+%2B%26%3D%25").player_id(), id);
    EXPECT_NE(player_id("ada"), player_id("Ada"));
    EXPECT_THAT(admin("GET", "players?studioId=nobody"), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
}

TEST_F(StudioPlayers, ABadRequestIsRefusedAndMakesNobody) {
    for (const std::string& id :
         {std::string(), std::string(201, 'a'), std::string("a\\nb"), std::string("a\\u0000"), std::string("\xff")}) {
        EXPECT_THAT(admin("POST", "players", R"({"studioId": ")" + id + "\"}"),
                    FailsWith(400, v1::ERROR_CODE_MALFORMED))
            << id;
    }
    for (const char* query : {"", "?studioId=", "?studioId=%", "?studioId=%ff", "?studioId=a&studioId=b", "?\xff=1"}) {
        EXPECT_THAT(admin("GET", std::string("players") + query), FailsWith(400, v1::ERROR_CODE_MALFORMED)) << query;
    }
    EXPECT_THAT(admin("GET", "players?studio_id=a").body, HasSubstr("did you mean"));
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM players"), 0);
    for (const std::string& id : {nobody, std::string("ada")}) {
        EXPECT_THAT(admin("POST", "players/" + id + "/tokens"), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
        EXPECT_THAT(admin("PUT", "players/" + id + "/ban"), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
        EXPECT_THAT(admin("GET", "players/" + id + "/games"), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
    }
    EXPECT_THAT(admin("POST", "players/" + player_id() + "/tokens", R"({"lifetimeSeconds": 31536001})"),
                FailsWith(400, v1::ERROR_CODE_MALFORMED));
}

TEST_F(StudioPlayers, ATokenExpiresButItsConnectionDoesNot) {
    const std::string token = token_for(player_id(), R"({"lifetimeSeconds": 30})");
    const std::string lasting = token_for(player_id());
    wait(29s);
    Phone& phone = sign_in(token);
    wait(2s);
    EXPECT_THAT(http("GET", "/api/v1/games", token), FailsWith(401, v1::ERROR_CODE_UNAUTHENTICATED));
    Phone& late = open();
    ask(late, R"({"hello": {"protocolVersion": 1, "token": ")" + token + "\"}}");
    EXPECT_EQ(late.close_code, v1::CLOSE_CODE_UNAUTHENTICATED);
    EXPECT_TRUE(ask(phone, R"({"ping": {}})").has_pong());
    wait(61s);
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM tokens"), 1);
    EXPECT_EQ(http("GET", "/api/v1/games", lasting).status, 200);
}

TEST_F(StudioPlayers, OnlyTheNewestHundredTokensAreKept) {
    const std::string player = player_id();
    std::vector<std::string> tokens;
    while (tokens.size() < 101) {
        tokens.push_back(token_for(player));
        wait(1ms);
    }
    EXPECT_EQ(http("GET", "/api/v1/games", tokens[0]).status, 401);
    EXPECT_EQ(http("GET", "/api/v1/games", tokens[1]).status, 200);
}

TEST_F(StudioPlayers, GuestsAndClientStartsAreSwitchedOffSeparately) {
    machine.limits.guests = false;
    EXPECT_THAT(http("POST", "/api/v1/guests"), FailsWith(403, v1::ERROR_CODE_SWITCHED_OFF));
    EXPECT_TRUE(request_game(sign_in(token_for(player_id())), "MODE_SOLO", "classic").has_game_assigned());

    machine.limits = {.client_modes = {}};
    const std::string hello = R"({"hello": {"protocolVersion": 1, "token": ")" + new_guest() + "\"}}";
    Phone& guest = open();
    EXPECT_TRUE(ask(guest, hello).welcome().starts_switched_off());
    EXPECT_EQ(request_game(guest, "MODE_SOLO", "classic").start_refused().error().code(), v1::ERROR_CODE_SWITCHED_OFF);
    play_hint(join(order("classic")));
}

TEST_F(OrderedGames, AKeyGivesOneGameWhateverHappensToTheAnswer) {
    v1::CreateGameRequest request = order("easy");
    fail_its_work(Fault::answer_is_lost);
    EXPECT_THAT(create(request), FailsWith(503, v1::ERROR_CODE_UNAVAILABLE));
    machine.levels.erase(machine.levels.begin());
    restart();
    request.mutable_seats(0)->mutable_boosters();  // none, written another way
    EXPECT_EQ(parsed<v1::Game>(create(request).body).reference(), "life 1");

    std::vector<v1::CreateGameRequest> others(5, request);
    others[0].set_level("last");
    others[1].set_reference("");
    others[2].set_continue_seconds(21);
    others[3].mutable_seats(0)->mutable_boosters()->set_shuffle(1);
    others[4].mutable_seats(0)->set_player_id(player_id("bob"));
    for (const auto& other : others) EXPECT_THAT(create(other), FailsWith(409, v1::ERROR_CODE_CONFLICT));
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM games"), 1);
}

TEST_F(OrderedGames, ABadOrderMakesNoGame) {
    std::vector<v1::CreateGameRequest> bad(12, order("classic"));
    bad[0].set_request_key("short");
    bad[1].clear_mode();
    bad[2].set_mode(static_cast<v1::Mode>(77));
    bad[3].clear_seats();
    bad[4].add_seats()->set_player_id(player_id("bob"));
    bad[5].mutable_seats(0)->set_player_id("ada");
    bad[6].mutable_seats(0)->mutable_boosters()->set_hammer(100);
    bad[7].set_continue_seconds(3'601);
    bad[8].set_reference(std::string(201, 'x'));
    bad[9].set_level("none");
    bad[10].set_mode(v1::MODE_CAMPAIGN);
    bad[11].mutable_seats(0)->set_player_id(nobody);
    for (int i = 0; i < 9; ++i) EXPECT_THAT(create(bad[i]), FailsWith(400, v1::ERROR_CODE_MALFORMED)) << i;
    for (int i = 9; i < 12; ++i) EXPECT_THAT(create(bad[i]), FailsWith(404, v1::ERROR_CODE_NOT_FOUND)) << i;

    admin("PUT", "players/" + player_id() + "/ban");
    EXPECT_THAT(create(order("classic")), FailsWith(403, v1::ERROR_CODE_BANNED));
    EXPECT_THAT(admin("POST", "players/" + player_id() + "/tokens"), FailsWith(403, v1::ERROR_CODE_BANNED));
    admin("DELETE", "players/" + player_id() + "/ban");
    machine.limits.unfinished_games = 1;
    EXPECT_EQ(create(order("classic")).status, 200);
    EXPECT_THAT(create(order("classic")), FailsWith(409, v1::ERROR_CODE_TOO_MANY_GAMES));
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM games"), 1);
}

TEST_F(OrderedGames, GrantedBoostersAreUsedOnceEachAcrossARestart) {
    v1::CreateGameRequest request = order("classic");
    request.mutable_seats(0)->mutable_boosters()->set_hammer(2);
    Phone& phone = join(request);
    const auto hammer = [](int number) {
        return R"({"move": {"onNumber": )" + std::to_string(number) + R"(, "boost": {"booster": "BOOSTER_HAMMER"}}})";
    };
    const v1::ServerMessage first = ask(phone, hammer(0));
    EXPECT_EQ(first.update().state().boosters().hammer(), 1U);
    restart();
    Phone& back = reconnect(phone);
    EXPECT_EQ(ask(back, hammer(0)).SerializeAsString(), first.SerializeAsString());
    EXPECT_EQ(ask(back, hammer(1)).update().state().boosters().hammer(), 0U);
    EXPECT_EQ(ask(back, hammer(2)).refusal().reason(), v1::REFUSAL_REASON_NO_BOOSTER);
    ask(back, R"({"resign": {}})");
    EXPECT_EQ(record_of(back).opening.terms.boosters.at(0)[Booster::hammer], 2U);
    EXPECT_THAT(phone.heard + back.heard + http("GET", "/api/v1/games", back.token).body,
                Not(HasSubstr(request.reference())));
}

TEST_F(OrderedGames, AWinInTheCampaignCountsDespiteTheLocks) {
    v1::CreateGameRequest request = order("last");
    request.set_mode(v1::MODE_CAMPAIGN);
    Phone& phone = join(request);
    const std::uint32_t stars = play_hint(phone).state().ending().seats().at(0).stars();
    const auto campaign = parsed<v1::GetCampaignResponse>(http("GET", "/api/v1/campaign", phone.token).body);
    EXPECT_EQ(stars, 3U);
    EXPECT_EQ(campaign.levels().at(2).stars(), 3U);
    EXPECT_EQ(get<v1::Game>("games/" + phone.game_id).seats().at(0).result().stars(), 3U);
    EXPECT_TRUE(verify_replay(admin("GET", "games/" + phone.game_id + "/replay").body));
}

TEST_F(Continues, AGrantCountsOnceHoweverOftenAndLateItIsRepeated) {
    Phone& phone = join(order("hopeless"));
    EXPECT_THAT(grant(phone, 1, 2), FailsWith(409, v1::ERROR_CODE_NO_CONTINUE_OFFER));
    EXPECT_EQ(play_hint(phone).state().continue_offer().number(), 1U);
    EXPECT_EQ(phone.state.secret(), "");
    EXPECT_EQ(get<v1::ListLiveGamesResponse>("live-games").games().at(0).awaited_continue(), 1U);
    EXPECT_THAT(grant(phone, 2, 2), FailsWith(409, v1::ERROR_CODE_NO_CONTINUE_OFFER));
    for (const auto& [number, moves] : {std::pair(0, 1), {1, 0}, {1, 101}, {-1, 1}}) {
        EXPECT_THAT(grant(phone, number, moves), FailsWith(400, v1::ERROR_CODE_MALFORMED));
    }

    EXPECT_EQ(grant(phone, 1, 2).status, 200);
    EXPECT_EQ(take(phone).update().state().moves_left(), 2U);
    play_hint(phone);
    EXPECT_EQ(play_hint(phone).state().continue_offer().number(), 2U);
    EXPECT_EQ(grant(phone, 1, 2).status, 200);
    EXPECT_EQ(ask(phone, R"({"resign": {}})").update().state().ending().reason(), v1::END_REASON_OUT_OF_MOVES);
    EXPECT_EQ(phone.state.secret().size(), 32U);

    restart();
    EXPECT_EQ(parsed<v1::Game>(grant(phone, 1, 2).body).state(), v1::GAME_STATE_FINISHED);
    EXPECT_THAT(grant(phone, 1, 3), FailsWith(409, v1::ERROR_CODE_CONFLICT));
    EXPECT_THAT(grant(phone, 2, 2), FailsWith(409, v1::ERROR_CODE_NO_CONTINUE_OFFER));
    EXPECT_EQ(record_of(phone).ending.value().seats[0].moves, 3U);
    phone.game_id = nobody;
    EXPECT_THAT(grant(phone, 1, 2), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
}

TEST_F(Continues, AGrantWhoseCommitFailsIsToldToNobodyAndCanBeRepeated) {
    for (const Fault fault : {Fault::commit_fails, Fault::answer_is_lost}) {
        Phone& phone = join(order("hopeless"));
        play_hint(phone);
        fail_its_work(fault);
        EXPECT_THAT(grant(phone, 1, 4), FailsWith(503, v1::ERROR_CODE_UNAVAILABLE));
        EXPECT_TRUE(phone.inbox.empty());
        wait(1s);
        EXPECT_EQ(grant(phone, 1, 4).status, 200);
        EXPECT_EQ(reconnect(phone).state.moves_left(), 4U);

        restart();
        fail_its_work(fault);  // this time while the game is being loaded
        EXPECT_THAT(grant(phone, 1, 4), FailsWith(503, v1::ERROR_CODE_UNAVAILABLE));
        wait(1s);
    }
}

TEST_F(Continues, AnOfferOutlastsAnOutageAndThenRunsOutWithNobodyThere) {
    Phone& phone = join(order("hopeless"));
    wait(50s);
    play_hint(phone);
    wait(5s);
    restart(2h);
    EXPECT_THAT(reconnect(phone).state.continue_offer().time_left_ms(), AllOf(Ge(14'900U), Le(15'510U)));
    restart(2h);
    wait(24s);
    EXPECT_EQ(get<v1::Game>("games/" + phone.game_id).state(), v1::GAME_STATE_UNFINISHED);
    wait(3s);
    EXPECT_EQ(get<v1::Game>("games/" + phone.game_id).end_reason(), v1::END_REASON_OUT_OF_MOVES);
    EXPECT_THAT(grant(phone, 1, 5), FailsWith(409, v1::ERROR_CODE_NO_CONTINUE_OFFER));
    EXPECT_EQ(record_of(phone).inputs.back().what, Input::What(Action::time_passed));
}

TEST_F(Continues, AGrantAtTheDeadlineIsTooLate) {
    Phone& phone = join(order("hopeless"));
    play_hint(phone);
    wait(19s);
    machine.elapsed += 1s;
    EXPECT_THAT(grant(phone, 1, 5), FailsWith(409, v1::ERROR_CODE_NO_CONTINUE_OFFER));
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM replays"), 1);
}

TEST_F(Continues, AContinuedGameRestsLikeAnyOther) {
    Phone& phone = join(order("hopeless"));
    play_hint(phone);
    restart();
    EXPECT_EQ(grant(phone, 1, 5).status, 200);
    wait(70s);
    EXPECT_TRUE(node().games().empty());
    restart();
    EXPECT_TRUE(node().games().empty());
    EXPECT_EQ(play_hint(reconnect(phone)).state().moves_left(), 4U);
}

TEST_F(Continues, ATimeLimitStandsStillDuringTheOffer) {
    Phone& phone = join(order("hurried"));
    wait(10s);
    play_hint(phone);
    wait(15s);
    grant(phone, 1, 5);
    EXPECT_THAT(take(phone).update().state().time_left_ms(), AllOf(Ge(19'900U), Le(20'000U)));
    restart();
    wait(31s);
    EXPECT_EQ(record_of(phone).ending.value().reason, EndReason::out_of_time);
}

}  // namespace
}  // namespace match3::server
