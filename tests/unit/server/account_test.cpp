#include "server/store/games.hpp"
#include "server/store/seats.hpp"
#include "tests/unit/server/player_fixture.hpp"

namespace match3::server {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using testing::Pair;

class Accounts : public PlayerFixture {
protected:
    Response rename(const Phone& phone, const std::string& name) {
        return call(phone, "PUT", "me/name", R"({"name": ")" + name + "\"}");
    }

    std::string code_for(const Phone& phone) {
        return parsed<v1::CreateTransferCodeResponse>(call(phone, "POST", "me/transfer-code").body).code();
    }

    Response redeem(const std::string& code, char key = 'k') {
        return http("POST", "/api/v1/transfers", "",
                    R"({"code": ")" + code + R"(", "requestKey": ")" + std::string(32, key) + "\"}");
    }
};

TEST_F(Accounts, ANameStaysTextAndABadOneChangesNothing) {
    Phone& phone = sign_in();
    const std::string name = "<i>李</i>'); -- %s";
    EXPECT_EQ(parsed<v1::Me>(rename(phone, " " + name).body).person().name(), name);
    for (const char* bad : {"a\\nb", "\\u202eabc", "\\u200b", "a\xff", "a\\u0000"}) {
        EXPECT_THAT(rename(phone, bad), FailsWith(422, v1::ERROR_CODE_BAD_NAME)) << bad;
    }
    EXPECT_GE(rename(phone, "a\\ud800").status, 400);
    play(phone, "MODE_TIMED", 1);
    EXPECT_EQ(board(sign_in(), "timed.all").entries(0).person().name(), name);
    EXPECT_EQ(parsed<v1::Player>(admin("PUT", "players/" + id_of(phone) + "/name").body).name(), "");
    EXPECT_EQ(board(phone, "timed.all").entries(0).person().name(), "");
}

TEST_F(Accounts, ACodeMovesTheAccountOnceAndARepeatGivesTheSameToken) {
    Phone& old = start("classic");
    const std::string id = id_of(old);
    std::string code = code_for(old);
    EXPECT_THAT(code, testing::MatchesRegex("[0-9A-Z]{4}-[0-9A-Z]{4}-[0-9A-Z]{4}"));
    const Response first = redeem(code);
    EXPECT_EQ(parsed<v1::CreateGuestResponse>(first.body).player_id(), id);
    EXPECT_THAT(take(old).error().message(), HasSubstr("moved"));
    EXPECT_EQ(old.close_code, v1::CLOSE_CODE_REPLACED);
    EXPECT_THAT(call(old, "GET", "me"), FailsWith(401, v1::ERROR_CODE_UNAUTHENTICATED));

    Phone& fresh = sign_in(parsed<v1::CreateGuestResponse>(first.body).token());
    EXPECT_TRUE(enter(fresh, old.game_id).has_snapshot());
    for (char& c : code) c = c == '-' ? ' ' : c == '0' ? 'o' : c == '1' ? 'l' : static_cast<char>(std::tolower(c));
    EXPECT_EQ(redeem(code).body, first.body);
    EXPECT_EQ(fresh.close_code, 0);
    EXPECT_THAT(redeem(code, 'x'), FailsWith(404, v1::ERROR_CODE_BAD_CODE));
}

TEST_F(Accounts, ATransferWhoseAnswerIsLostCanBeAskedAgain) {
    const Phone& old = sign_in();
    const std::string id = id_of(old);
    const std::string code = code_for(old);
    machine.database.fault = FaultyDatabase::Fault::answer_is_lost;
    EXPECT_THAT(redeem(code), FailsWith(503, v1::ERROR_CODE_UNAVAILABLE));
    restart(1h);
    EXPECT_EQ(id_of(sign_in(parsed<v1::CreateGuestResponse>(redeem(code).body).token())), id);
}

TEST_F(Accounts, ACodeExpiresAndGuessingIsLimited) {
    const Phone& phone = sign_in();
    const std::string replaced = code_for(phone);
    const std::string expired = code_for(phone);
    EXPECT_THAT(redeem(replaced), FailsWith(404, v1::ERROR_CODE_BAD_CODE));
    machine.elapsed += 15min;
    EXPECT_THAT(redeem(expired), FailsWith(404, v1::ERROR_CODE_BAD_CODE));

    const std::string code = code_for(phone);
    for (int guess = 1; guess < machine.limits.transfers_per_minute; ++guess) EXPECT_EQ(redeem("").status, 404);
    EXPECT_THAT(redeem(code), FailsWith(429, v1::ERROR_CODE_RATE_LIMITED));
    machine.elapsed += 5s;
    EXPECT_EQ(redeem(code).status, 200);
    EXPECT_THAT(call(sign_in(token_for(player_id())), "POST", "me/transfer-code"),
                FailsWith(403, v1::ERROR_CODE_NOT_ALLOWED));
}

TEST_F(Accounts, SigningOutEndsOnlyThatTokenAndItsConnection) {
    const std::string other = token_for(player_id());
    Phone& phone = sign_in(token_for(player_id()));
    EXPECT_EQ(http("POST", "/api/v1/me/sign-out", other).status, 200);
    EXPECT_EQ(http("GET", "/api/v1/me", other).status, 401);
    EXPECT_EQ(phone.close_code, 0);
    for (int repeat = 0; repeat < 2; ++repeat) EXPECT_EQ(call(phone, "POST", "me/sign-out").status, 200);
    EXPECT_THAT(take(phone).error().message(), HasSubstr("signed out"));
    EXPECT_EQ(phone.close_code, v1::CLOSE_CODE_UNAUTHENTICATED);
    EXPECT_EQ(call(phone, "GET", "me").status, 401);
}

TEST_F(Accounts, DeletingLeavesOnlyTheOpponentsGames) {
    auto [leaver, stayer] = start_pair("MODE_DUEL");
    const std::string id = id_of(leaver);
    rename(leaver, "Zebedee");
    resign(stayer);
    play(leaver, "MODE_DAILY", 1);
    const std::string code = code_for(leaver);
    EXPECT_THAT(call(stayer, "GET", "games").body, HasSubstr("Zebedee"));

    EXPECT_EQ(call(leaver, "DELETE", "me").status, 200);
    EXPECT_EQ(leaver.close_code, v1::CLOSE_CODE_UNAUTHENTICATED);
    EXPECT_EQ(call(leaver, "GET", "me").status, 401);
    EXPECT_EQ(redeem(code).status, 404);
    EXPECT_EQ(admin("POST", "players/" + id + "/tokens").status, 404);
    EXPECT_THAT(call(stayer, "GET", "games").body, testing::AllOf(HasSubstr(id), Not(HasSubstr("Zebedee"))));
    EXPECT_EQ(record_of(stayer).opening.players.size(), 2U);
    EXPECT_THAT(ranks(stayer, "rating.duel"), ElementsAre(Pair(1, 1338)));
    EXPECT_EQ(board(stayer, "daily.2027-01-15").leaderboard().players(), 0U);
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM entries"), 1);
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM ratings"), 1);
    EXPECT_EQ(get<v1::ListEventsResponse>("events").events().rbegin()->player_deleted().player_id(), id);
}

TEST_F(Accounts, DeletingDuringAGameTakesNothingFromTheOpponent) {
    auto [leaver, stayer] = start_pair("MODE_DUEL");
    call(leaver, "DELETE", "me");
    idle({&stayer}, 40s);
    EXPECT_THAT(ranks(stayer, "rating.duel"), ElementsAre(Pair(1, 1662)));
}

TEST_F(Accounts, AWinThatIsStoredAfterTheDeletionLeavesNoProgress) {
    Phone& phone = sign_in();
    enter(phone, request_game(phone, "MODE_CAMPAIGN", "easy").game_assigned().game_id());
    machine.database.script("UPDATE players SET deleted = 1");
    while (!phone.state.has_ending()) play_hint(phone);
    EXPECT_EQ(phone.state.ending().seats(0).verdict(), v1::VERDICT_WON);
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM progress"), 0);
}

TEST_F(Accounts, DeletingFreesAStudioIdButDoesNotLiftABan) {
    const std::string first = player_id();
    for (int repeat = 0; repeat < 2; ++repeat)
        EXPECT_TRUE(parsed<v1::Player>(admin("DELETE", "players/" + first).body).deleted());
    const auto feed = get<v1::ListEventsResponse>("events");
    ASSERT_EQ(feed.events_size(), 1);
    EXPECT_EQ(feed.events(0).player_deleted().studio_id(), "ada");

    const std::string second = player_id();
    EXPECT_NE(second, first);
    const Phone& phone = sign_in(token_for(second));
    admin("PUT", "players/" + second + "/ban");
    EXPECT_TRUE(read<v1::ExportResponse>(phone, "me/export").banned());
    EXPECT_EQ(call(phone, "DELETE", "me").status, 200);
    EXPECT_EQ(player_id(), second);
    admin("DELETE", "players/" + second + "/ban");
    EXPECT_NE(player_id(), second);
}

TEST_F(Accounts, TheExportHoldsAllOfAPlayersData) {
    Phone& phone = sign_in();
    rename(phone, "Ada");
    start_alone(phone, "MODE_CAMPAIGN");
    while (!phone.state.has_ending()) play_hint(phone);
    const std::string oldest = phone.game_id;
    games::add_level(machine.database, {}, "");
    for (int games = 0; games < 1'000; ++games) {
        const Opening opening{.game = machine.random<16>(), .players = {from_hex<PlayerId>(id_of(phone)).value()}};
        const GameNumber number = games::add(machine.database, opening, {.utc_ms = machine.utc_ms()});
        seats::add(machine.database, number, 0, {opening.players[0]});
    }
    const auto data = read<v1::ExportResponse>(phone, "me/export");
    EXPECT_EQ(data.me().person().name(), "Ada");
    EXPECT_EQ(data.progress(0).level(), "easy");
    EXPECT_EQ(data.leaderboards(0).mine().score(), phone.state.score());
    EXPECT_EQ(data.games_size(), 1'000);
    const auto rest = read<v1::ExportResponse>(phone, "me/export?before=" + data.next());
    ASSERT_EQ(rest.games_size(), 1);
    EXPECT_EQ(rest.games(0).game_id(), oldest);
    EXPECT_EQ(rest.next(), "");
}

TEST_F(Accounts, StrangersGetOnlyAPublicGamesReplayAndOnlyOnceItHasEnded) {
    auto [first, second] = start_pair("MODE_RACE");
    const Phones room = start_race_of(2);
    const Phone& stranger = sign_in();
    const auto status = [&](const Phone& asker, const Phone& player) {
        return call(asker, "GET", "games/" + player.game_id + "/replay").status;
    };
    EXPECT_EQ(status(first, first), 409);
    EXPECT_EQ(status(stranger, first), 404);
    for (Phone* phone : {&first, &second, room[0], room[1]}) resign(*phone);
    EXPECT_EQ(status(first, first), 200);
    EXPECT_EQ(status(second, first), 200);
    EXPECT_EQ(status(stranger, first), 200);
    EXPECT_EQ(status(*room[1], *room[0]), 200);
    EXPECT_EQ(status(stranger, *room[0]), 404);
    EXPECT_EQ(call(stranger, "GET", "games/" + room[0]->game_id).status, 404);
}

TEST_F(Accounts, TheModesAreDescribedFromTheSettings) {
    modes().timed_seconds = 45;
    const auto described = read<v1::GetModesResponse>(sign_in(), "modes");
    EXPECT_EQ(described.modes(0).seconds(), 45U);
    EXPECT_EQ(described.modes(1).moves(), 20U);
    EXPECT_EQ(described.modes(2).most_seats(), 8U);
    EXPECT_EQ(described.modes(3).turns().rounds(), 5U);
    EXPECT_EQ(described.daily().day(), "2027-01-15");
    EXPECT_EQ(described.daily().seconds_left(), 16U * 3600);
}

}  // namespace
}  // namespace match3::server
