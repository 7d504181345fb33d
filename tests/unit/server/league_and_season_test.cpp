#include "tests/unit/server/competition_fixture.hpp"

namespace match3::server {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Leagues : public CompetitionFixture {
protected:
    Leagues() {
        publish(
            "[leagues.stars]\nname = 'Star League'\nstarts = 2027-01-11\ncounts = ['campaign']\ntally = 'stars'\n"
            "group_size = 3\npromote = 1\nrelegate = 1\nprizes = [{ top = 1, gives = { coins = 5 } }]\n"
            "tiers = [{ name = 'Bronze' }, { name = 'Gold', prizes = [{ top = 1, gives = { coins = 30 } }] }]\n"
            "[items.hammer]\nstart = 5\n",
            {{"levels/b.toml", "moves = 2\ngoal = { score = 10 }\nstars = [10, 20, 30]\n"}});
    }

    static std::string week(int number) { return "league.stars." + std::to_string(number); }

    void begin_level(Phone& phone, char level) {
        phone.inbox.clear();
        enter(phone, request_game(phone, "MODE_CAMPAIGN", std::string{level}).game_assigned().game_id());
    }

    void win_levels(Phone& phone, std::string_view levels) {
        for (const char level : levels) {
            begin_level(phone, level);
            while (!phone.state.has_ending()) play_hint(phone);
        }
    }
};

TEST_F(Leagues, CountOrdinaryGamesFromTheJoinOnAndEachLevelOnce) {
    Phone& phone = sign_in();
    win_levels(phone, "a");
    try_to_join(phone, week(1));
    EXPECT_EQ(result_of(phone, week(1)).score(), 0U);
    win_levels(phone, "aab");
    play(phone, "MODE_TIMED", 1);
    EXPECT_EQ(result_of(phone, week(1)).score(), 6U);
    EXPECT_EQ(result_of(phone, week(1)).games(), 3U);
}

TEST_F(Leagues, LeaveOutAGameWithBoughtHelp) {
    capabilities = "[1, 2, 3, 4, 5, 6, 7, 9, 15]";
    Phone& phone = entrant(week(1));
    win_levels(phone, "a");
    begin_level(phone, 'b');
    send(phone, R"({"move": {"boost": {"booster": "BOOSTER_HAMMER", "cells": {"fromX": 1, "fromY": 1}}}})");
    settle();
    phone.inbox.clear();
    while (!phone.state.has_ending()) play_hint(phone);
    EXPECT_EQ(summary(phone).result().stars(), 3U);
    EXPECT_EQ(result_of(phone, week(1)).score(), 3U);
}

TEST_F(Leagues, CostThoseWhoHaveNotJoinedNoRoundTrip) {
    const auto round_trips_of_a_game = [&] {
        Phone& phone = sign_in();
        machine.database.is_far = true;
        machine.database.round_trips = 0;
        win_levels(phone, "a");
        machine.database.is_far = false;
        return machine.database.round_trips;
    };
    round_trips_of_a_game();
    const std::int64_t with_a_league = round_trips_of_a_game();
    machine.database.script("DELETE FROM competitions");
    publish("[items.hammer]\nstart = 5\n");
    EXPECT_EQ(round_trips_of_a_game(), with_a_league);
    EXPECT_EQ(machine.database.number("SELECT sum(competes) FROM games"), 0);
}

TEST_F(Leagues, PromoteAndRelegateFromWeekToWeek) {
    // Three groups, each won by its first.
    Phones risers;
    Phone* stayer = nullptr;
    for (int group = 0; group < 3; ++group) {
        win_levels(*risers.emplace_back(&entrant(week(1))), "ab");
        win_levels(*(stayer = &entrant(week(1))), "a");
        entrant(week(1));
    }
    EXPECT_EQ(page_of(*stayer, week(1)).standings(0).move(), 1);
    EXPECT_EQ(page_of(*stayer, week(1)).standings(2).move(), 0) << "there is no tier below the first";
    skip(7 * 24h);
    EXPECT_EQ(result_of(*risers[0], week(1)).next_tier_name(), "Gold");
    EXPECT_EQ(page_of(*stayer, week(2)).competition().tier(), 1U);

    for (Phone* phone : risers) try_to_join(*phone, week(2));
    win_levels(*risers[0], "ab");
    win_levels(*risers[1], "a");
    win_levels(*risers[2], "a");
    skip(14 * 24h);
    std::vector<std::uint32_t> tiers;
    for (const Phone* phone : risers) tiers.push_back(page_of(*phone, week(3)).competition().tier());
    EXPECT_THAT(tiers, ElementsAre(2, 2, 1));
    EXPECT_THAT(coins_of({risers[0], risers[1], stayer}), ElementsAre(135, 105, 100));
}

TEST_F(Leagues, TakeNobodyWhoseLastWeekIsNotPaidOut) {
    machine.limits.detection = true;
    Phone& phone = entrant(week(1));
    win_levels(phone, "a");
    skip(7 * 24h);
    EXPECT_EQ(page_of(phone, week(2)).competition().tier(), 0U);
    EXPECT_THAT(try_to_join(phone, week(2)), FailsWith(403, v1::ERROR_CODE_NOT_ALLOWED));
    examine_all();
    wait(3s);
    EXPECT_EQ(parsed<v1::GetCompetitionResponse>(try_to_join(phone, week(2)).body).band(), 2U);
}

class Seasons : public CompetitionFixture {
protected:
    Seasons() : ada(sign_in()), bob(sign_in()) {
        publish(
            "[seasons.duel]\nname = 'Duels'\nstarts = 2027-01-01\nevery = 'month'\nleast_games = 1\n"
            "prizes = [{ top = 1, gives = { coins = 50 } }, { rating = 1300, gives = { coins = 5 } }]\n");
    }

    std::vector<int> ratings_now() { return {rating(ada, v1::MODE_DUEL), rating(bob, v1::MODE_DUEL)}; }

    Phone& ada;
    Phone& bob;
    const std::string january = "season.duel.1";
};

TEST_F(Seasons, EndWithPrizesStandingsAndASoftReset) {
    beat(ada, bob, "");
    EXPECT_EQ(result_of(ada, january).score(), 1662U);
    EXPECT_THAT(try_to_join(ada, january), FailsWith(403, v1::ERROR_CODE_NOT_ALLOWED));
    skip(17 * 24h);
    EXPECT_THAT(ratings_now(), ElementsAre(1581, 1419));
    EXPECT_EQ(board(ada, "rating.duel").entries(0).score(), 1581U);
    EXPECT_THAT(coins_of({&ada, &bob}), ElementsAre(150, 105));
    const auto past = page_of(sign_in(), january).standings();
    ASSERT_EQ(past.size(), 2);
    EXPECT_EQ(past[1].place(), 2U);
    EXPECT_EQ(past[1].score(), 1338U);
    EXPECT_EQ(result_of(ada, "season.duel.2").games(), 0U);

    skip(28 * 24h);
    EXPECT_THAT(ratings_now(), ElementsAre(1541, 1459)) << "those who stay away are reset too";
    EXPECT_THAT(coins_of({&ada, &bob}), ElementsAre(150, 105)) << "but they win nothing";
}

TEST_F(Seasons, LeaveARatingAsIfAVoidedGameHadNeverCounted) {
    const std::string game = beat(ada, bob, "");
    skip(17 * 24h);
    skip(28 * 24h);
    const auto voiding = act("VOID", game);
    EXPECT_THAT(ratings_now(), ElementsAre(1500, 1500));
    EXPECT_THAT(coins_of({&ada, &bob}), ElementsAre(100, 100));
    EXPECT_THAT(audit_problems(), testing::IsEmpty());
    undo(voiding);
    EXPECT_THAT(ratings_now(), ElementsAre(1541, 1459));
    EXPECT_THAT(coins_of({&ada, &bob}), ElementsAre(150, 105));
}

TEST_F(Seasons, GiveAGameThatEndsBeforeTheResetHasComeToTheNext) {
    beat(ada, bob, "");
    const std::string late = begin_duel(ada, bob, "");
    machine.calendar_ms += 17 * day_ms;
    resign(ada);
    const int before = rating(ada, v1::MODE_DUEL);
    wait(7s);
    EXPECT_EQ(result_of(ada, january).score(), 1662U);
    EXPECT_EQ(rating(ada, v1::MODE_DUEL), before - 81);
    EXPECT_EQ(result_of(ada, "season.duel.2").games(), 1U);
    act("VOID", late);
    EXPECT_THAT(ratings_now(), ElementsAre(1581, 1419));
}

TEST_F(Seasons, ShareAPlaceAmongEqualRatingsAcrossSlices) {
    machine.limits.starts_per_minute = 0;
    beat(ada, bob, "");
    for (int pair = 1; pair < 28; ++pair) beat(sign_in(), sign_in(), "");
    skip(17 * 24h);
    EXPECT_EQ(result_of(bob, january).place(), 29U);
    const auto first = page_of(ada, january);
    const auto second = page_of(ada, january + "?after=" + first.next());
    EXPECT_EQ(first.standings_size() + second.standings_size(), 56);
    EXPECT_EQ(first.standings(27).place(), 1U);
    EXPECT_EQ(second.standings(5).place(), 29U);
}

TEST_F(Seasons, AreStillProvedAfterRetentionAndAForgedResetIsNamed) {
    beat(ada, bob, "");
    skip(17 * 24h);
    machine.database.script("UPDATE rating_resets SET rating = rating + 2");
    EXPECT_THAT(audit_problems(), testing::Contains(HasSubstr("the end of season.duel.1")));
    machine.database.script("UPDATE rating_resets SET rating = rating - 2");
    let_days_pass(8);
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM games"), 0);
    EXPECT_EQ(call(bob, "DELETE", "me").status, 200);
    EXPECT_EQ(page_of(ada, january).standings_size(), 1);
}

}  // namespace
}  // namespace match3::server
