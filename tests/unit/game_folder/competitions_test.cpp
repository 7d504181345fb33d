#include "shared_core/competitions/placing.hpp"
#include "tests/unit/game_folder/small_game.hpp"

namespace match3 {
namespace {

/// With `tables` from line 4.
GameFiles game_with_series(const std::string& tables) {
    const std::string start = "name = 'Frog Pond'\nitems.coins.start = 1\npractice.levels = ['open']\n";
    return small_game({{"game.toml", start + tables + "\n" + one_chapter}, {"levels/open.toml", ""}});
}

CompetitionSeries series_of(const std::string& table) {
    return *sound_game(game_with_series(table)).competitions.at(0);
}

Schedule schedule_of(const std::string& keys) {
    return series_of("[tournaments.cup]\nname = 'Cup'\nlevels = ['pond']\n" + keys).schedule;
}

std::int64_t utc_at(int month, int day, int hour = 0, int minute = 0) {
    return utc_ms_of({2027, month, day, hour, minute}, "UTC");
}

TEST(CompetitionTables, HaveEachMistakeNamedWithItsLine) {
    const std::string cup = "[tournaments.cup]\nname = 'Cup'\nstarts = 2027-01-01\n";
    const std::string whole = cup + "every = 'day'\nlevels = ['pond']\n";
    const std::string league = "[leagues.a]\nname = 'A'\nstarts = 2027-01-04\ncounts = ['campaign']\n";
    const std::string season = "[seasons.duel]\nname = 'S'\nstarts = 2027-01-01\nevery = 'month'\n";
    const std::tuple<std::string, int, std::string> mistakes[] = {
        {cup + "levels = ['pond']", 4, "it needs lasts"},
        {cup + "every = 'day'", 4, "it needs levels of its own"},
        {cup + "levels = ['pond']\nevery = 7", 8, "every must be a length of time"},
        {cup + "levels = ['pond']\nlasts = '0 days'", 8, "lasts must be a length of time"},
        {cup + "every = 'day'\nlevels = ['pnod']", 8, "pond"},
        {cup + "every = 'day'\nlevels = ['open']", 8, "no limit of moves or seconds"},
        {whole + "lasts = '25 hours'", 9, "runs would overlap"},
        {whole + "until = 2026-01-01", 9, "later than starts"},
        {whole + "until = '2028-01-01'", 9, "with no quotes"},
        {whole + "time_zone = 'Europe/Berlim'", 9, "no time zone"},
        {whole + "time_zone = 'localtime'", 9, "no time zone"},
        {whole + "counts = ['timed']", 9, "not both"},
        {whole + "timed = true\ntally = 'wins'", 10, "never won"},
        {whole + "cost = { gems = 1 }", 9, "gems"},
        {whole + "triez = 3", 9, "tries"},
        {whole + "group_size = 1000", 9, "200"},
        {whole + "skill_bands = [5, 5]", 9, "must rise"},
        {whole + "prizes = [\n{ top = 3, gives = {} },\n{ top = 1, gives = {} }]", 11, "nobody could win"},
        {whole + "prizes = [{ top = 51, gives = {} }]", 9, "50"},
        {whole + "prizes = [{ top = 1 }]", 9, "needs what it gives"},
        {"[tournaments.'a.b']", 4, "letters, digits"},
        {"[tournaments]\nname = 'Cup'", 5, "a table of its own"},
        {league, 4, "needs tiers"},
        {league + "tiers = [{ name = 'A' }]\npromote = 30\nrelegate = 30", 10, "a group has only 50"},
        {"[seasons.timed]", 4, "[seasons.race] or [seasons.duel]"},
        {season + "keep_percent = 101", 8, "100"},
        {season + "cost = { coins = 1 }", 8, "unknown key"},
    };
    for (const auto& [tables, line, cause] : mistakes) {
        EXPECT_THAT(lines_of(check_game(game_with_series(tables))),
                    ElementsAre(testing::AllOf(StartsWith("refusal game.toml:" + std::to_string(line) + ":"),
                                               HasSubstr(cause))))
            << tables;
    }
}

TEST(CompetitionTables, AreStoredWhole) {
    const std::string every_key =
        "name = 'A'\ndescription = 'B'\nstarts = 2027-01-04\nevery = 'day'\ncost = { coins = 2 }\ntries = 3\n"
        "bought_help = true\ngrace_minutes = 4\ngroup_size = 9\nties = 'split'\n"
        "prizes = [{ top = 2, gives = { coins = 7 } }]\n";
    const auto stored = [&](const std::string& start) {
        return decode_competition_terms(encode_competition_terms(series_of(start + every_key).terms)).value();
    };
    const CompetitionTerms cup = stored("[tournaments.a]\nlevels = ['open']\ntimed = true\nskill = 'duel'\n");
    EXPECT_EQ(std::tuple(cup.mode, cup.levels.at(0).id, cup.skill, cup.skill_bands.size(), cup.prizes.at(0).top),
              std::tuple(Mode::timed, "open", SkillMeasure::duel, 3U, 2));
    EXPECT_EQ(
        std::tuple(cup.description, cup.cost.at("coins"), cup.tries, cup.bought_help, cup.grace_seconds, cup.ties),
        std::tuple("B", 2, 3, true, 240, TieRule::split));
    const CompetitionTerms league = stored("[leagues.a]\ncounts = ['duel']\npromote = 3\ntiers = [{ name = 'T' }]\n");
    EXPECT_EQ(std::tuple(league.counts.at(0), league.promote, league.relegate, league.tiers.at(0).prizes.at(0).top),
              std::tuple(Mode::duel, 3, 1, 2));
}

TEST(Schedules, KeepToTheWallsClockThroughDaylightSaving) {
    const Schedule evening =
        schedule_of("time_zone = 'Europe/Berlin'\nstarts = 2020-01-03T18:00:00\nevery = 'week'\nlasts = '2 days'");
    // The clocks go forward on 28 March.
    EXPECT_EQ(run_from(evening, utc_at(3, 22)), (RunTimes{utc_at(3, 26, 17), utc_at(3, 28, 16)}));
    EXPECT_EQ(run_from(evening, utc_at(3, 28, 16)), (RunTimes{utc_at(4, 2, 16), utc_at(4, 4, 16)}));

    const Schedule night = schedule_of("time_zone = 'Europe/Berlin'\nstarts = 2027-01-01T02:30:00\nevery = 'day'");
    EXPECT_EQ(run_from(night, utc_at(3, 28, 12)), (RunTimes{utc_at(3, 28, 1), utc_at(3, 29, 0, 30)})) << "skipped";
    EXPECT_EQ(run_from(night, utc_at(10, 31, 1, 45)), (RunTimes{utc_at(10, 31, 0, 30), utc_at(11, 1, 1, 30)}))
        << "twice";
}

TEST(Schedules, GoByTheCalendarsMonthsAndEndWhenTheySay) {
    const Schedule monthly = schedule_of("starts = 2027-01-31\nevery = 'month'\nuntil = 2027-03-31");
    EXPECT_EQ(run_from(monthly, 0), (RunTimes{utc_at(1, 31), utc_at(2, 28)}));
    EXPECT_EQ(run_from(monthly, utc_at(3, 30)), (RunTimes{utc_at(2, 28), utc_at(3, 31)}));
    EXPECT_EQ(run_from(monthly, utc_at(3, 31)), std::nullopt);
    const Schedule once = schedule_of("starts = 2027-05-01T12:00:00+02:00\nlasts = '90 minutes'");
    EXPECT_EQ(run_from(once, 0), (RunTimes{utc_at(5, 1, 10), utc_at(5, 1, 11, 30)}));
    EXPECT_EQ(run_from(once, utc_at(5, 1, 11, 30)), std::nullopt);
}

TEST(Schedules, ThatHaveMovedRunNothingTwiceAndNoStub) {
    const RunTimes last{utc_at(1, 4), utc_at(1, 11)};
    const auto next_start = [&](const std::string& starts, const RunTimes& real) {
        return run_after(schedule_of("every = 'week'\nstarts = " + starts), real, real.ends_ms).value().starts_ms;
    };
    EXPECT_EQ(next_start("2027-01-04T01:00:00", last), utc_at(1, 11, 1));
    EXPECT_EQ(next_start("2027-01-03T23:00:00", last), utc_at(1, 10, 23));
    EXPECT_EQ(next_start("2027-01-04", {utc_at(1, 4), utc_at(1, 5)}), utc_at(1, 11)) << "staff ended it early";
}

TEST(Placing, AddsGamesUpByTheTally) {
    const std::vector<TalliedGame> games{{5, 1, "a"}, {9, 2, "a"}, {9, 3, ""}, {4, 4, "a"}};
    EXPECT_EQ(add_up(CompetitionTally::best_score, games), (EntryScore{9, 2, 4}));
    EXPECT_EQ(add_up(CompetitionTally::total_score, games), (EntryScore{18, 3, 4}));
    EXPECT_EQ(add_up(CompetitionTally::total_score, {{max_score, 1}, {max_score, 2}}), (EntryScore{max_score, 1, 2}));
}

TEST(Placing, SettlesTiesByTheRule) {
    CompetitionTerms terms{.prizes = {{1, 0, {{"coins", 100}}}, {2, 0, {{"coins", 51}}}, {3, 0, {{"coins", 10}}}}};
    const std::vector<GroupLine> lines{{7, 2}, {7, 1}, {9, 0, false}, {3, 0}, {0, 0}};
    const auto outcome = [&](TieRule rule) {
        terms.ties = rule;
        std::string text;
        for (Placing each : place_group(terms, 1, lines))
            text += std::to_string(each.place) + ":" + std::to_string(each.prize["coins"]) + " ";
        return text;
    };
    EXPECT_EQ(outcome(TieRule::earlier), "2:51 1:100 0:0 3:10 0:0 ");
    EXPECT_EQ(outcome(TieRule::same), "1:100 1:100 0:0 3:10 0:0 ");
    EXPECT_EQ(outcome(TieRule::split), "1:75 1:75 0:0 3:10 0:0 ");
}

TEST(Placing, ScalesALeaguesZonesToItsGroup) {
    const CompetitionTerms terms{.kind = CompetitionKind::league, .tiers = {{}, {}, {}}, .promote = 10, .relegate = 10};
    const auto moves = [&](int tier, const std::vector<GroupLine>& lines) {
        std::string text;
        for (const Placing& each : place_group(terms, tier, lines)) text += "v-^"[each.move + 1];
        return text;
    };
    const std::vector<GroupLine> six{{6}, {5}, {4}, {3}, {2}, {1}};
    EXPECT_EQ(moves(1, six), "^^----");
    EXPECT_EQ(moves(2, six), "^^---v");
    EXPECT_EQ(moves(3, six), "-----v");
    EXPECT_EQ(moves(2, {{1}, {0}}), "^v") << "whoever scores nothing goes down";
}

}  // namespace
}  // namespace match3
