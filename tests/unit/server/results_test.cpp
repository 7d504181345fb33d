#include <set>

#include "server/services/daily_level.hpp"
#include "server/store/backups.hpp"
#include "server/store/players.hpp"
#include "tests/unit/server/player_fixture.hpp"

namespace match3::server {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;
using Ratings = PlayerFixture;
using Leaderboards = PlayerFixture;
using Daily = PlayerFixture;

TEST_F(Ratings, ADuelMovesBothAndIsKeptWithTheGame) {
    auto [loser, winner] = start_pair("MODE_DUEL");
    resign(loser);
    // Glicko-2 for two newcomers.
    EXPECT_EQ(rating(winner, v1::MODE_DUEL), 1662);
    EXPECT_EQ(rating(loser, v1::MODE_DUEL), 1338);
    EXPECT_EQ(rating(winner, v1::MODE_RACE), 1500);
    const auto game = read<v1::ListGamesResponse>(loser, "games").games(0);
    EXPECT_TRUE(game.rated());
    EXPECT_THAT(game.leaderboards(), ElementsAre("rating.duel"));
    ASSERT_EQ(game.seats_size(), 2);
    for (const v1::SeatSummary& seat : game.seats()) {
        const bool won = seat.person().player_id() == id_of(winner);
        EXPECT_EQ(seat.rating().rating(), 1500);
        EXPECT_EQ(seat.rating_change(), won ? 162 : -162);
        EXPECT_EQ(seat.result().place(), won ? 1U : 2U);
    }
    EXPECT_THAT(ranks(loser, "rating.duel"), ElementsAre(Pair(1, 1662), Pair(2, 1338)));
    EXPECT_TRUE(board(loser, "rating.duel").entries(0).provisional());
    EXPECT_THAT(ranks(loser, "rating.race"), IsEmpty());
}

TEST_F(Ratings, AResultCountsOnceWhateverBefallsItsCommit) {
    for (const auto fault : {FaultyDatabase::Fault::commit_fails, FaultyDatabase::Fault::answer_is_lost}) {
        auto [loser, winner] = start_pair("MODE_RACE");
        send(loser, resign_message);
        send(winner, resign_message);
        machine.database.fault = fault;
        commit();
        restart();
        const bool stored = fault == FaultyDatabase::Fault::answer_is_lost;
        EXPECT_EQ(rating(loser, v1::MODE_RACE), stored ? 1338 : 1500);
        for (const Phone* old : {&loser, &winner}) {
            Phone& back = sign_in(old->token);
            send(back, join_message(old->game_id));
            settle();
            resign(back);
        }
        restart();
        const auto mine = read<v1::Me>(loser, "me").ratings(0);
        EXPECT_EQ(mine.rating().rating(), 1338);
        EXPECT_EQ(mine.games(), 1U);
    }
    EXPECT_THAT(ranks(sign_in(), "rating.race"),
                ElementsAre(Pair(1, 1662), Pair(1, 1662), Pair(3, 1338), Pair(3, 1338)));
}

TEST_F(Ratings, AnOperatorCanKeepRankingToItsOwnAccounts) {
    players::set_guests_rank(machine.database, false);
    auto [loser, winner] = start_pair("MODE_DUEL");
    resign(loser);
    EXPECT_FALSE(read<v1::GetModesResponse>(winner, "modes").ranked());
    EXPECT_FALSE(summary(winner).rated());
    EXPECT_EQ(rating(winner, v1::MODE_DUEL), 1500);
    play(winner, "MODE_TIMED", 1);
    EXPECT_THAT(ranks(winner, "timed.all"), IsEmpty());

    Phone& ada = sign_in(token_for(player_id()));
    EXPECT_TRUE(read<v1::Me>(ada, "me").ranked());
    const auto score = play(ada, "MODE_TIMED", 1);
    EXPECT_THAT(ranks(winner, "timed.all"), ElementsAre(Pair(1, score)));
}

TEST_F(Leaderboards, TimedPlayKeepsTheBestOfTheWeekAndOfAllTime) {
    Phone& phone = sign_in();
    play(phone, "MODE_TIMED", 0);
    EXPECT_THAT(summary(phone).leaderboards(), IsEmpty());
    const auto best = play(phone, "MODE_TIMED", 20);
    EXPECT_THAT(summary(phone).leaderboards(), ElementsAre("timed.2027-W02", "timed.all"));
    ASSERT_LT(play(phone, "MODE_TIMED", 1), best);
    machine.calendar_ms += 7 * day_ms;
    const auto later = play(phone, "MODE_TIMED", 1);
    EXPECT_THAT(ranks(phone, "timed.2027-W02"), ElementsAre(Pair(1, best)));
    EXPECT_THAT(ranks(phone, "timed.2027-W03"), ElementsAre(Pair(1, later)));
    EXPECT_THAT(ranks(phone, "timed.all"), ElementsAre(Pair(1, best)));

    std::vector<std::pair<std::string, std::uint32_t>> listed;
    const auto list = read<v1::ListLeaderboardsResponse>(phone, "leaderboards");
    for (const auto& each : list.leaderboards()) listed.emplace_back(each.id(), each.mine().rank());
    EXPECT_THAT(listed, ElementsAre(Pair("daily.2027-01-22", 0), Pair("timed.2027-W03", 1), Pair("timed.all", 1),
                                    Pair("rating.race", 0), Pair("rating.duel", 0), Pair("level.easy", 0),
                                    Pair("level.hopeless", 0), Pair("level.last", 0)));
}

TEST_F(Leaderboards, OnlyACampaignWinWithNoBoughtHelpCountsForItsLevel) {
    const auto counted = [&](v1::Mode mode, const std::string& level, bool shuffles) {
        v1::CreateGameRequest request = order(level);
        request.set_mode(mode);
        request.set_continue_seconds(0);
        request.mutable_seats(0)->mutable_boosters()->set_shuffle(1);
        Phone& phone = join(request);
        if (shuffles) ask(phone, R"({"move": {"onNumber": 0, "boost": {"booster": "BOOSTER_SHUFFLE"}}})");
        while (!phone.state.has_ending()) play_hint(phone);
        return summary(phone).leaderboards();
    };
    EXPECT_THAT(counted(v1::MODE_SOLO, "easy", false), IsEmpty());
    EXPECT_THAT(counted(v1::MODE_CAMPAIGN, "hopeless", false), IsEmpty());
    EXPECT_THAT(counted(v1::MODE_CAMPAIGN, "easy", true), IsEmpty());
    EXPECT_THAT(counted(v1::MODE_CAMPAIGN, "easy", false), ElementsAre("level.easy"));
}

TEST_F(Leaderboards, AContinueCountsOnlyForANamedOne) {
    machine.levels.push_back(parse_level("moves = 1\nspecials = []\ngoal = { score = 1500 }", "long.toml"));
    machine.levels.back().in_campaign = true;
    restart();
    v1::CreateGameRequest request = order("long");
    request.set_mode(v1::MODE_CAMPAIGN);
    request.set_leaderboard("named.cup");
    Phone& phone = join(request);
    play_hint(phone);
    ASSERT_EQ(grant(phone, 1, 60).status, 200);
    phone.inbox.clear();
    while (!phone.state.has_ending()) play_hint(phone);
    ASSERT_EQ(summary(phone).result().verdict(), v1::VERDICT_WON);
    EXPECT_THAT(summary(phone).leaderboards(), ElementsAre("named.cup"));
}

TEST_F(Leaderboards, PagesLeadBothWaysAndABanHidesAnEntryUntilItIsLifted) {
    std::vector<Phone*> phones;
    for (int moves = 1; moves <= 7; ++moves) play(*phones.emplace_back(&sign_in()), "MODE_TIMED", moves);
    const Phone& me = *phones[3];
    const auto all = ranks(me, "timed.all");
    ASSERT_EQ(all.size(), 7U);
    const auto top = board(me, "timed.all?limit=3");
    const auto second = board(me, "timed.all?limit=3&after=" + top.next());
    const auto last = board(me, "timed.all?limit=3&after=" + second.next());
    EXPECT_EQ(top.previous(), "");
    EXPECT_EQ(last.next(), "");
    EXPECT_THAT(ranks(me, "timed.all?limit=3&after=" + top.next()), ElementsAre(all[3], all[4], all[5]));
    EXPECT_THAT(ranks(me, "timed.all?limit=2&before=" + last.previous()), ElementsAre(all[4], all[5]));
    EXPECT_EQ(board(me, "timed.all?limit=1&around=me").entries(0).person().player_id(), id_of(me));
    EXPECT_EQ(top.entries(0).game_id(), "");
    EXPECT_EQ(ranks(sign_in(), "timed.all?around=me"), all);

    const std::string ban = "players/" + id_of(*phones[0]) + "/ban";
    admin("PUT", ban);
    EXPECT_EQ(board(me, "timed.all").leaderboard().players(), 6U);
    admin("DELETE", ban);
    EXPECT_EQ(ranks(me, "timed.all"), all);
}

TEST_F(Leaderboards, ABadRequestIsRefusedAndNobodyWritesAScore) {
    const Phone& phone = sign_in();
    for (const std::string query : {"limit=0", "limit=101", "limit=x", "around=you", "after=1", "after=1-2-3",
                                    "before=--", "around=me&after=1", "page=2"}) {
        EXPECT_THAT(call(phone, "GET", "leaderboards/timed.all?" + query), FailsWith(400, v1::ERROR_CODE_MALFORMED))
            << query;
    }
    for (const std::string id : {"x", "named.unknown", "level.classic", "level.unknown", "daily.2027-02-30"}) {
        EXPECT_THAT(call(phone, "GET", "leaderboards/" + id), FailsWith(404, v1::ERROR_CODE_NOT_FOUND)) << id;
    }
    EXPECT_THAT(call(phone, "PUT", "leaderboards/timed.all"), FailsWith(405, v1::ERROR_CODE_METHOD_NOT_ALLOWED));
    EXPECT_THAT(admin("PUT", "leaderboards/timed.all"), FailsWith(400, v1::ERROR_CODE_MALFORMED));
    for (const char* body :
         {R"({"tally": "TALLY_RATING"})", R"({"title": "a\nb"})", R"({"ends": "1970-01-01T00:00:00Z"})",
          R"({"starts": "2027-01-02T00:00:00Z", "ends": "2027-01-01T00:00:00Z"})"}) {
        EXPECT_THAT(admin("PUT", "leaderboards/named.cup", body), FailsWith(400, v1::ERROR_CODE_MALFORMED)) << body;
    }
}

TEST_F(Leaderboards, ABackendTalliesItsOwnBracket) {
    const std::string cup = R"({"title": "Cup", "tally": "TALLY_WINS", "ends": "2027-01-16T00:00:00Z"})";
    ASSERT_EQ(admin("PUT", "leaderboards/named.cup", cup).status, 200);
    const auto duel = [&] {
        v1::CreateGameRequest request = order("");
        request.set_mode(v1::MODE_DUEL);
        request.set_continue_seconds(0);
        request.set_leaderboard("named.cup");
        request.add_seats()->set_player_id(player_id("bo"));
        return create(request);
    };
    for (int round = 0; round < 2; ++round) {
        const Phones phones{&sign_in(token_for(player_id())), &sign_in(token_for(player_id("bo")))};
        phones[0]->game_id = phones[1]->game_id = parsed<v1::Game>(duel().body).game_id();
        begin(phones);
        resign(*phones[1]);
    }
    const auto shown = get<v1::GetLeaderboardResponse>("leaderboards/named.cup?around=" + player_id("bo"));
    EXPECT_EQ(shown.leaderboard().title(), "Cup");
    EXPECT_EQ(shown.leaderboard().mine().rank(), 2U);
    EXPECT_EQ(shown.entries(0).studio_id(), "ada");
    EXPECT_EQ(shown.entries(0).score(), 2U);
    EXPECT_EQ(get<v1::Game>("games/" + shown.entries(0).game_id()).leaderboard(), "named.cup");
    EXPECT_THAT(get<v1::Player>("players/" + player_id()).ratings(), IsEmpty());

    EXPECT_EQ(admin("PUT", "leaderboards/named.cup", cup).status, 200);
    EXPECT_THAT(admin("PUT", "leaderboards/named.cup"), FailsWith(409, v1::ERROR_CODE_CONFLICT));
    machine.calendar_ms += day_ms;
    EXPECT_THAT(duel(), FailsWith(403, v1::ERROR_CODE_NOT_ALLOWED));
}

TEST_F(Daily, EachDayHasOneFullyDrawnLevelWithPrivateRefills) {
    std::set<std::string> levels;
    for (int day = 0; day < 12; ++day) {
        Phone& first = sign_in();
        const auto seen = start_alone(first, "MODE_DAILY");
        const LevelSpec spec = live(first).level->level->spec();
        EXPECT_THAT(spec.refills, IsEmpty());
        EXPECT_EQ(spec.moves, daily_moves);
        EXPECT_EQ(live(first).game.value().board(0).grid(), spec.board);
        EXPECT_TRUE(levels.insert(seen.level_hash()).second);
        std::string refills;
        for (int i = 0; i < 3; ++i) refills += move(first).SerializeAsString();
        restart();
        Phone& second = sign_in();
        EXPECT_EQ(start_alone(second, "MODE_DAILY").level_hash(), seen.level_hash());
        std::string others;
        for (int i = 0; i < 3; ++i) others += move(second).SerializeAsString();
        EXPECT_NE(refills, others);
        machine.calendar_ms += day_ms;
    }
}

TEST_F(Daily, OnlyTheFirstTryRanksAndALostAnswerDoesNotBurnIt) {
    Phone& lost = sign_in();
    EXPECT_FALSE(read<v1::GetModesResponse>(lost, "modes").daily().has_ranked_try());
    machine.database.fault = FaultyDatabase::Fault::answer_is_lost;
    send(lost, R"({"lobby": {"startGame": {"requestKey": "a-key-that-was-lost", "mode": "MODE_DAILY"}}})");
    commit();
    restart();
    Phone& phone = sign_in(lost.token);
    const auto score = play(phone, "MODE_DAILY", 1);
    const auto daily = read<v1::GetModesResponse>(phone, "modes").daily();
    EXPECT_EQ(daily.ranked_try().game_id(), phone.game_id);
    EXPECT_EQ(read<v1::ListGamesResponse>(phone, "games").games_size(), 1);
    ASSERT_GT(play(phone, "MODE_DAILY", daily_moves), score);
    EXPECT_THAT(ranks(phone, daily.leaderboard()), ElementsAre(Pair(1, score)));
}

TEST_F(Daily, AGameCountsForTheDayOnWhichItStartedUnlessItIsPutOff) {
    Phone& late = sign_in();
    Phone& too_late = sign_in();
    for (Phone* phone : {&late, &too_late}) {
        start_alone(*phone, "MODE_DAILY");
        move(*phone);
    }
    machine.calendar_ms += read<v1::GetModesResponse>(late, "modes").daily().seconds_left() * std::int64_t{1000};
    resign(late);
    EXPECT_THAT(summary(late).leaderboards(), ElementsAre("daily.2027-01-15"));
    play(late, "MODE_DAILY", 1);
    EXPECT_THAT(summary(late).leaderboards(), ElementsAre("daily.2027-01-16"));
    machine.calendar_ms += day_ms;
    resign(too_late);
    EXPECT_THAT(summary(too_late).leaderboards(), IsEmpty());
}

TEST_F(Daily, ATryThatARestoreMadeVoidIsGivenBack) {
    Phone& before = sign_in();
    start_alone(before, "MODE_DAILY");
    backups::mark(machine.database, 1);
    restart();
    Phone& phone = sign_in(before.token);
    play(phone, "MODE_DAILY", 1);
    EXPECT_THAT(summary(phone).leaderboards(), ElementsAre("daily.2027-01-15"));
}

}  // namespace
}  // namespace match3::server
