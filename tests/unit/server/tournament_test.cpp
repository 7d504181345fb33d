#include "match3/v1/inbox.pb.h"
#include "tests/unit/server/competition_fixture.hpp"

namespace match3::server {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

class Tournaments : public CompetitionFixture {
protected:
    /// From 08:00 to 09:00 each day.
    static std::string cup_with(const std::string& more = "") {
        return "[tournaments.cup]\nname = 'Cup'\nstarts = 2027-01-15T08:00:00\nlasts = '1 hour'\nevery = 'day'\n"
               "levels = ['a', 'b']\ntally = 'wins'\ncost = { coins = 10 }\ntries = 3\n"
               "prizes = [{ top = 1, gives = { coins = 50 } }, { top = 2, gives = { coins = 20 } }]\n" +
               more;
    }

    Response decide_prize(const Phone& phone, const std::string& state) {
        return admin("PUT", "players/" + id_of(phone) + "/prize",
                     R"({"competition": "tournament.cup.1", "prizeState": "PRIZE_STATE_)" + state + "\"}");
    }

    std::int64_t ends_told() {
        return std::ranges::count_if(get<v1::ListEventsResponse>("events?limit=1000").events(),
                                     &v1::Event::has_competition_ended);
    }

    const std::string cup = "tournament.cup.1";
};

TEST_F(Tournaments, PayByPlaceAndTellThePlayersAndTheFeed) {
    publish(cup_with());
    const Phone& second = winner_of(cup, 2);
    const Phone& first = winner_of(cup, 3);
    const Phone& third = winner_of(cup, 2);
    const Phone& idle = entrant(cup);
    EXPECT_EQ(result_of(second, cup).place(), 2U) << "of equals, the earlier is ahead";
    EXPECT_EQ(page_of(idle, cup).standings(0).prize().at("coins"), 50);
    EXPECT_THAT(coins_of({&first, &second, &third, &idle}), ElementsAre(90, 90, 90, 90));

    skip(1h);
    EXPECT_THAT(coins_of({&first, &second, &third, &idle}), ElementsAre(140, 110, 90, 90));
    EXPECT_EQ(result_of(idle, cup).place(), 0U);
    EXPECT_EQ(ends_told(), 1);
    v1::InboxMessage told;
    ASSERT_TRUE(told.ParseFromString(
        machine.database.bytes("SELECT content FROM inbox WHERE player = $1", {from_hex<PlayerId>(id_of(first))})));
    EXPECT_EQ(told.competition_result().prize().at("coins"), 50);
    const auto list = read<v1::ListCompetitionsResponse>(first, "competitions");
    EXPECT_EQ(list.results(0).prize_state(), v1::PRIZE_STATE_PAID);
    ASSERT_EQ(list.competitions_size(), 1);
    EXPECT_EQ(list.competitions(0).id(), "tournament.cup.2");
    EXPECT_EQ(list.competitions(0).stage(), v1::COMPETITION_STAGE_UPCOMING);
    EXPECT_NEAR(list.competitions(0).seconds_left(), 23 * 3'600, 20);
}

TEST_F(Tournaments, TakeTheCostOnceAndARefusalCostsNothing) {
    publish(cup_with() +
            "[tournaments.dear]\nname = 'Dear'\nstarts = 2027-01-15\nlasts = 'day'\nlevels = ['a']\n"
            "cost = { coins = 95 }\n");
    const Phone& phone = entrant(cup);
    EXPECT_EQ(try_to_join(phone, cup).status, 200);
    EXPECT_THAT(try_to_join(phone, "tournament.dear.1"), FailsWith(409, v1::ERROR_CODE_NOT_ENOUGH_ITEMS));
    for (const char* id : {"tournament.cup.2", "tournament.cup.01", "tournament.cup", "."})
        EXPECT_THAT(try_to_join(phone, id), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
    EXPECT_FALSE(page_of(phone, "tournament.dear.1").competition().has_mine());
    const Phone& late = sign_in();
    machine.calendar_ms += 3'600'000;
    EXPECT_THAT(try_to_join(late, cup), FailsWith(409, v1::ERROR_CODE_STALE));
    EXPECT_THAT(coins_of({&phone, &late}), ElementsAre(90, 100));
}

TEST_F(Tournaments, GiveTheirLevelsInTurnUntilTheTriesAreUsed) {
    publish(cup_with());
    Phone& phone = sign_in();
    EXPECT_THAT(ask_for_try(phone, cup).start_refused().error().message(), HasSubstr("has not joined"));
    try_to_join(phone, cup);
    EXPECT_EQ(ask_for_try(phone, cup, "MODE_DUEL").start_refused().error().code(), v1::ERROR_CODE_MALFORMED);
    Texts levels;
    for (int made = 0; made < 3; ++made) {
        levels.push_back(begin_try(phone, cup).level());
        EXPECT_EQ(ask_for_try(phone, cup).game_assigned().game_id(), phone.game_id) << "one try at a time";
        EXPECT_EQ(page_of(phone, cup).competition().unfinished_game_id(), phone.game_id);
        resign(phone);
    }
    EXPECT_THAT(levels, ElementsAre("a", "b", "a"));
    EXPECT_EQ(summary(phone).competition(), cup);
    EXPECT_THAT(ask_for_try(phone, cup).start_refused().error().message(), HasSubstr("no tries left"));
}

TEST_F(Tournaments, GiveBackATryThatBecameVoidInPlay) {
    publish(cup_with());
    Phone& phone = entrant(cup);
    begin_try(phone, cup);
    EXPECT_EQ(page_of(phone, cup).competition().tries_left(), 2U);
    admin("POST", "games/" + phone.game_id + "/cancel");
    settle();
    EXPECT_EQ(page_of(phone, cup).competition().tries_left(), 3U);
}

TEST_F(Tournaments, FillGroupsOfLikeSkillAsPlayersJoin) {
    publish(cup_with("group_size = 2\nskill_bands = [3]\n"));
    std::vector<std::pair<std::uint32_t, std::uint32_t>> groups;
    for (const bool has_stars : {false, true, false, false, true}) {
        Phone& phone = sign_in();
        if (has_stars) {
            start_alone(phone, "MODE_CAMPAIGN");
            play_hint(phone);
        }
        const auto page = parsed<v1::GetCompetitionResponse>(try_to_join(phone, cup).body);
        groups.emplace_back(page.band(), page.group());
    }
    using Group = std::pair<std::uint32_t, std::uint32_t>;
    EXPECT_THAT(groups, ElementsAre(Group(1, 1), Group(2, 1), Group(1, 1), Group(1, 2), Group(2, 1)));
    std::vector<int> sizes;
    for (std::string after; sizes.empty() || !after.empty();) {
        const auto page = get<v1::GetCompetitionResponse>("competitions/" + cup + "?after=" + after);
        sizes.push_back(page.standings_size());
        after = page.next();
    }
    EXPECT_THAT(sizes, ElementsAre(2, 1, 2));
}

TEST_F(Tournaments, WaitForAGameInPlayUntilTheGraceIsOver) {
    publish(cup_with());
    Phone& in_time = entrant(cup);
    Phone& too_late = winner_of(cup, 1);
    begin_try(in_time, cup);
    begin_try(too_late, cup);
    skip(1h);
    EXPECT_EQ(stage_of(cup), v1::COMPETITION_STAGE_CLOSING);
    play_hint(in_time);
    EXPECT_EQ(ask_for_try(in_time, cup).start_refused().error().code(), v1::ERROR_CODE_STALE);
    skip(10min);
    EXPECT_EQ(stage_of(cup), v1::COMPETITION_STAGE_PAID);
    play_hint(too_late);
    EXPECT_EQ(result_of(in_time, cup).score(), 1U);
    EXPECT_EQ(result_of(too_late, cup).score(), 1U);
}

TEST_F(Tournaments, WaitForDetectionAndHoldAFlaggedPlayersPrizeForStaff) {
    machine.limits.detection = true;
    publish(cup_with());
    const Phone& suspect = winner_of(cup, 2);
    const Phone& reported = winner_of(cup, 1);
    EXPECT_EQ(call(suspect, "POST", "reports",
                   R"({"kind": "REPORT_KIND_PLAY", "playerId": ")" + id_of(reported) + R"(", "gameId": ")" +
                       reported.game_id + "\"}")
                  .status,
              200);
    skip(2h);
    EXPECT_EQ(stage_of(cup), v1::COMPETITION_STAGE_EXAMINING);
    flag(suspect);
    examine_all();
    EXPECT_EQ(games_examined, 3) << "a try is examined, though its mode is that of practice";
    wait(3s);
    EXPECT_THAT(coins_of({&suspect, &reported}), ElementsAre(90, 110));
    EXPECT_EQ(get<v1::ListPlayerResultsResponse>("held-prizes").results(0).person().player_id(), id_of(suspect));

    for (const auto& [decision, coins] :
         {std::pair("WITHHELD", 90), {"PAID", 140}, {"PAID", 140}, {"WITHHELD", 90}, {"PAID", 140}}) {
        EXPECT_EQ(decide_prize(suspect, decision).status, 200);
        EXPECT_THAT(coins_of({&suspect, &reported}), ElementsAre(coins, 110)) << decision;
    }
    EXPECT_EQ(get<v1::ListPlayerResultsResponse>("held-prizes").results_size(), 0);
    EXPECT_THAT(decide_prize(suspect, "HELD"), FailsWith(400, v1::ERROR_CODE_MALFORMED));
    EXPECT_THAT(decide_prize(sign_in(), "PAID"), FailsWith(404, v1::ERROR_CODE_NOT_FOUND));
}

TEST_F(Tournaments, ReleaseAHeldPrizeOnceStaffClearItsPlayer) {
    publish(cup_with());
    const Phone& suspect = winner_of(cup, 1);
    flag(suspect);
    skip(1h);
    EXPECT_EQ(result_of(suspect, cup).prize_state(), v1::PRIZE_STATE_HELD);
    act("CLEAR", id_of(suspect));
    wait(6s);
    EXPECT_THAT(coins_of({&suspect}), ElementsAre(140));
}

TEST_F(Tournaments, MoveTheOthersUpForAVoidABanOrADeletionBeforeThePayout) {
    publish(cup_with());
    const Phone& banned = winner_of(cup, 3);
    const Phone& deleted = winner_of(cup, 3);
    const Phone& voided = winner_of(cup, 1);
    const Phone& first = winner_of(cup, 1);
    const Phone& second = winner_of(cup, 1);
    act("BAN", id_of(banned));
    call(deleted, "DELETE", "me");
    act("VOID", voided.game_id);
    EXPECT_EQ(page_of(first, cup).standings_size(), 3);
    skip(1h);
    EXPECT_THAT(coins_of({&banned, &voided, &first, &second}), ElementsAre(90, 90, 140, 110));
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM competition_entries WHERE player IS NULL"), 1);
}

TEST_F(Tournaments, CorrectOnlyThatPlayersPrizeForAVoidAfterThePayout) {
    publish(cup_with());
    const Phone& second = winner_of(cup, 2);
    const Phone& first = winner_of(cup, 3);
    skip(1h);
    const auto voiding = act("VOID", first.game_id);
    EXPECT_THAT(coins_of({&first, &second}), ElementsAre(110, 110));
    EXPECT_EQ(result_of(first, cup).place(), 2U);
    EXPECT_THAT(audit_problems(), testing::IsEmpty());
    undo(voiding);
    EXPECT_THAT(coins_of({&first, &second}), ElementsAre(140, 110));
    const auto feed = get<v1::ListEventsResponse>("events").events();
    EXPECT_EQ(std::ranges::count_if(feed, &v1::Event::has_prize_changed), 2);
}

TEST_F(Tournaments, KeepTheirTermsAndTheirLevelsThroughAPublish) {
    publish(cup_with());
    Phone& phone = winner_of(cup, 1);
    publish("", {{"levels/b.toml", "moves = 7"}});
    EXPECT_EQ(begin_try(phone, cup).allowance().moves(), 1U);
    play_hint(phone);
    EXPECT_EQ(read<v1::ListCompetitionsResponse>(phone, "competitions").competitions(0).id(), cup);
    skip(24h);
    EXPECT_THAT(coins_of({&phone}), ElementsAre(140));
    EXPECT_EQ(read<v1::ListCompetitionsResponse>(phone, "competitions").competitions_size(), 0);
}

TEST_F(Tournaments, PayOnceWhateverBefallsAnyCommitOfThePayout) {
    publish(cup_with("group_size = 30\n"));
    const Phone& first = winner_of(cup, 1);
    for (int joined = 1; joined < 31; ++joined) http("POST", "/api/v1/competitions/" + cup + "/join", new_guest());
    const Phone& in_the_next_slice = winner_of(cup, 1);
    machine.calendar_ms += 3'600'000;
    const auto is_paid = [&] { return machine.database.any("SELECT 1 FROM competitions WHERE stage = 7"); };
    int crashes = 0;
    for (; !is_paid() && crashes < 40; ++crashes) {
        restart();
        // Each step is first rolled back, and then stored without the node's hearing so.
        machine.database.fault =
            crashes % 2 == 0 ? FaultyDatabase::Fault::commit_fails : FaultyDatabase::Fault::answer_is_lost;
        node().tick();
        commit();
        machine.database.fault = FaultyDatabase::Fault::none;
    }
    restart();
    EXPECT_EQ(crashes, 12) << "closing, examining, paying, two slices, and the end";
    EXPECT_THAT(coins_of({&first, &in_the_next_slice}), ElementsAre(140, 140));
    EXPECT_EQ(ends_told(), 1);
}

TEST_F(Tournaments, CanBeEndedOrCancelledByStaff) {
    publish(cup_with());
    const Phone& phone = winner_of(cup, 1);
    for (int repeat = 0; repeat < 2; ++repeat) EXPECT_EQ(admin("POST", "competitions/" + cup + "/cancel").status, 200);
    wait(6s);
    EXPECT_THAT(coins_of({&phone}), ElementsAre(100));
    EXPECT_TRUE(result_of(phone, cup).cancelled());
    EXPECT_THAT(admin("POST", "competitions/" + cup + "/end"), FailsWith(409, v1::ERROR_CODE_CONFLICT));
    EXPECT_EQ(try_to_join(phone, "tournament.cup.2").status, 404) << "the same run does not open again";

    skip(24h);
    const Phone& next = winner_of("tournament.cup.2", 1);
    EXPECT_EQ(admin("POST", "competitions/tournament.cup.2/end").status, 200);
    wait(6s);
    EXPECT_THAT(coins_of({&next}), ElementsAre(140));
    EXPECT_THAT(admin("POST", "competitions/tournament.cup.2/cancel"), FailsWith(409, v1::ERROR_CODE_CONFLICT));
}

TEST_F(Tournaments, AllowBoostersFromStockOnlyIfTheTableSaysSo) {
    capabilities = "[1, 2, 3, 4, 5, 6, 7, 9, 15]";
    const std::string rush = "name = 'Rush'\nstarts = 2027-01-15\nlasts = 'day'\nlevels = ['b']\n";
    publish(
        "[items.hammer]\nstart = 5\n[tournaments.fair]\n" + rush + "[tournaments.open]\nbought_help = true\n" + rush,
        {{"levels/b.toml", "moves = 5"}});
    for (const auto& [id, allowed] : {std::pair("tournament.fair.1", false), {"tournament.open.1", true}}) {
        Phone& phone = entrant(id);
        begin_try(phone, id);
        send(phone, R"({"move": {"boost": {"booster": "BOOSTER_HAMMER", "cells": {"fromX": 1, "fromY": 1}}}})");
        settle();
        EXPECT_EQ(phone.inbox.back().has_update(), allowed) << id;
        resign(phone);
        EXPECT_EQ(result_of(phone, id).games(), 1U);
    }
}

TEST_F(Tournaments, AreTranslatedAndExported) {
    publish(cup_with(), {{"languages/de.json", R"({"tournament.cup.name": "Pokal"})"}});
    const Phone& phone = winner_of(cup, 1);
    EXPECT_EQ(read<v1::ListCompetitionsResponse>(phone, "competitions?language=de").competitions(0).terms().name(),
              "Pokal");
    EXPECT_EQ(read<v1::ExportResponse>(phone, "me/export").competitions(0).score(), 1U);
}

TEST_F(Tournaments, OutlastRetention) {
    publish(cup_with());
    const Phone& phone = winner_of(cup, 2);
    skip(1h);
    let_days_pass(8);
    wait(6s);
    EXPECT_FALSE(is_kept(phone.game_id));
    EXPECT_EQ(machine.database.number("SELECT count(*) FROM tries"), 0);
    EXPECT_EQ(result_of(phone, cup).score(), 2U);
}

TEST_F(Tournaments, HaveEachForgedRowNamedByTheAudit) {
    publish(cup_with());
    winner_of(cup, 2);
    winner_of(cup, 1);
    skip(1h);
    const auto expect_named = [&](const std::string& table, const std::string& column, const std::string& reason) {
        const auto add = [&](const char* sign) {
            machine.database.script(("UPDATE " + table + " SET " + column + " = " + column + sign + "1").c_str());
        };
        add("+");
        EXPECT_THAT(audit_problems(), Contains(HasSubstr(reason))) << column;
        add("-");
    };
    expect_named("tries", "value", "another result than the game's");
    expect_named("tries", "voided", "as void, which it is not");
    expect_named("competition_entries", "score", "but their games give 2");
    expect_named("competition_entries", "final_place", "was paid for place 2, but the scores give 1");
    expect_named("competition_entries", "place", "has place 2, 50 coins, but the scores give place 1");
    expect_named("competition_entries", "prize_state", "has won nothing, but they were paid 50 coins");
    expect_named("ledger", "amount", "costs 10 coins, but they were charged 9 coins");
}

}  // namespace
}  // namespace match3::server
