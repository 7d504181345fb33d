#include <gmock/gmock.h>

#include <random>

#include "server/api/display_name.hpp"
#include "server/services/accounts.hpp"
#include "server/services/backlog.hpp"
#include "server/services/recovery.hpp"
#include "server/store/entries.hpp"
#include "server/store/leaderboards.hpp"
#include "server/store/players.hpp"
#include "server/store/score_counts.hpp"
#include "tests/sim/faulty_database.hpp"

namespace match3::server {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

TEST(Glicko, GivesTheWorkedExampleOfThePaper) {
    const RatedGame games[] = {{{1400, 30}, 1}, {{1550, 100}, 0}, {{1700, 300}, 0}};
    const Skill after = after_period({1500, 200, 0.06}, games);
    // The paper rounds at each step, so its last digits are not exact.
    EXPECT_NEAR(after.rating, 1464.06, 0.01);
    EXPECT_NEAR(after.deviation, 151.52, 0.01);
    EXPECT_NEAR(after.volatility, 0.05999, 0.00001);
}

TEST(Glicko, ARatingSettlesWithGamesAndLoosensWithRest) {
    Skill skill;
    for (int game = 0; game < 200; ++game) skill = after_game(skill, {{1500, 60}, game % 4 == 1 ? 0.0 : 1.0});
    // Three wins in four are 400 × log10(3) points.
    EXPECT_NEAR(skill.rating, 1691, 25);
    EXPECT_FALSE(rating_of(after_rest(skill, std::chrono::days(365))).provisional);
    EXPECT_TRUE(rating_of(after_rest(skill, std::chrono::days(600))).provisional);
    EXPECT_EQ(after_rest(skill, std::chrono::days(36'500)).deviation, 350);
    EXPECT_EQ(after_rest(skill, -1h).deviation, skill.deviation);
}

TEST(Glicko, NoRunOfResultsLeavesTheBounds) {
    std::mt19937 chance(1);
    Skill skill;
    for (int game = 0; game < 20'000; ++game) {
        const bool wins = game / 500 % 2 == 0;
        const Skill opponent{chance() % 2 == 0 ? 100.0 : 4000.0, 30.0 + static_cast<double>(chance() % 320)};
        const Skill next = after_game(skill, {opponent, wins ? 1.0 : 0.0});
        ASSERT_TRUE(wins ? next.rating >= skill.rating : next.rating <= skill.rating) << game;
        skill = next;
        ASSERT_TRUE(skill.rating >= 100 && skill.rating <= 4000 && skill.deviation <= 350 && skill.volatility <= 0.1);
    }
}

TEST(LeaderboardIds, NameDaysAndIsoWeeks) {
    constexpr std::int64_t new_year_2027 = 1'798'761'600'000;
    EXPECT_EQ(daily_leaderboard(new_year_2027 - 1).id, "daily.2026-12-31");
    EXPECT_EQ(daily_leaderboard(new_year_2027).id, "daily.2027-01-01");
    EXPECT_EQ(weekly_leaderboard(new_year_2027 + 3 * day_ms - 1).id, "timed.2026-W53");
    EXPECT_EQ(weekly_leaderboard(new_year_2027 + 3 * day_ms).id, "timed.2027-W01");
    EXPECT_EQ(weekly_leaderboard(new_year_2027 - 368 * day_ms).id, "timed.2026-W01");
    for (std::int64_t time = new_year_2027; time < new_year_2027 + 3'000 * day_ms; time += day_ms + 1) {
        for (const Leaderboard& board : {daily_leaderboard(time), weekly_leaderboard(time)}) {
            ASSERT_TRUE(board.spans(time)) << board.id;
            ASSERT_EQ(parse_leaderboard(board.id).value().starts_ms, board.starts_ms) << board.id;
        }
    }
    for (const char* id : {"", ".", "daily", "daily.", "daily.2027-02-30", "daily.2027-1-1", "daily.2027-99-99",
                           "daily.-027-01-01", "timed.2027-W53", "timed.2027-W00", "timed.2027-W-1", "timed.ALL",
                           "rating.solo", "named.a.b", "named.a b", "other.all", "level."}) {
        EXPECT_EQ(parse_leaderboard(id), std::nullopt) << id;
    }
}

/// Holds the store against a plain list that is sorted and counted each time.
class LeaderboardModel : public testing::TestWithParam<std::tuple<Tally, std::uint32_t>> {
protected:
    struct Player {
        Account account;
        std::optional<Place> place;
    };
    using Ranked = std::pair<PlayerId, std::int64_t>;

    LeaderboardModel() {
        prepare_database(db, {}, 1);
        board.number = leaderboards::put(db, board);
        for (Player& player : players) renew(player);
    }

    void renew(Player& player) {
        player = {};
        for (std::uint8_t& byte : player.account.id) byte = static_cast<std::uint8_t>(chance());
        players::add(db, player.account);
    }

    void change(Player& player, std::int64_t now) {
        const auto what = chance() % 20;
        if (what == 0) {
            delete_account(db, player.account.id, now);
            return renew(player);
        }
        if (what < 3) {
            player.account.banned = what == 1;
            players::set_banned(db, player.account.id, player.account.banned);
            return relist(db, player.account);
        }
        const auto value = static_cast<std::int64_t>(chance() % std::get<1>(GetParam()));
        entries::submit(db, board, player.account, {value, now});
        const std::int64_t old = player.place ? player.place->score : 0;
        const std::int64_t score = board.tally == Tally::rating       ? value
                                   : board.tally == Tally::best_score ? std::max(old, value)
                                                                      : std::min<std::int64_t>(old + value, max_score);
        if (!player.place || score != old) player.place = {score, now, player.account.id};
    }

    std::vector<Ranked> expected() {
        std::vector<Place> places;
        for (const Player& player : players) {
            if (player.place && !player.account.banned) places.push_back(*player.place);
        }
        std::sort(places.begin(), places.end(), [](const Place& a, const Place& b) {
            return std::tie(b.score, a.achieved_ms, b.player) < std::tie(a.score, b.achieved_ms, a.player);
        });
        std::vector<Ranked> ranks;
        for (const Place& place : places) {
            const auto higher = [&](const Place& other) { return other.score > place.score; };
            ranks.emplace_back(place.player, 1 + std::count_if(places.begin(), places.end(), higher));
        }
        return ranks;
    }

    static void expect_part(const LeaderboardPage& page, const std::vector<Ranked>& all, int first, int last) {
        std::vector<Ranked> shown;
        shown.reserve(page.entries.size());
        for (const LeaderboardEntry& entry : page.entries) shown.emplace_back(entry.place.player, entry.rank);
        first = std::max(first, 0);
        last = std::min(last, static_cast<int>(all.size()));
        EXPECT_EQ(shown, std::vector(all.begin() + first, all.begin() + last));
        EXPECT_EQ(page.more_before, first < last && first > 0);
        EXPECT_EQ(page.more_after, first < last && last < std::ssize(all));
    }

    std::mt19937 chance{1};
    std::unique_ptr<Database> database = std::make_unique<FaultyDatabase>();
    Database& db = *database;
    Leaderboard board{"named.model", LeaderboardKind::named, std::get<0>(GetParam())};
    std::array<Player, 40> players;
};

TEST_P(LeaderboardModel, EveryPageAgreesWithCounting) {
    for (int step = 1; step <= 400 && !HasFailure(); ++step) {
        change(players[chance() % players.size()], 1 + step / 10);
        // So that ranks come from counts and from changes together.
        if (chance() % 30 == 0) score_counts::fold(db);
        if (step % 40 != 1) continue;
        const std::vector<Ranked> all = expected();
        const int size = static_cast<int>(all.size());
        const int count = 1 + static_cast<int>(chance() % 9);
        EXPECT_EQ(headings::find(db, board.id).value().players, size);
        expect_part(entries::after(db, board, {}, count), all, 0, count);
        for (int at = 0; at < size; ++at) {
            const LeaderboardEntry entry = headings::find(db, board.id, all[at].first).value().mine.value();
            EXPECT_EQ(entry.rank, all[at].second);
            expect_part(entries::after(db, board, entry.place, count), all, at + 1, at + 1 + count);
            expect_part(entries::before(db, board, entry.place, count), all, at - count, at);
            const int first = std::max(0, std::min(at - (count - 1) / 2, size - count));
            expect_part(entries::around(db, board, entry, count), all, first, first + count);
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Scores, LeaderboardModel,
                         testing::Combine(testing::Values(Tally::best_score, Tally::total_score, Tally::rating),
                                          testing::Values(3U, 600U, 200'000U, max_score)));

TEST(DisplayNames, AnyScriptIsKeptAsItIs) {
    for (const std::string name :
         {"Ada", "Nguyễn Thị Ánh", "李小龍", "Ψ", "محمد", "علی\u200cرضا", "שרה", "लक्ष्मी", "ศรีสุข", "김민준", "👩\u200d🚀",
          "❤\ufe0f", "<b>x</b>", "'; DROP TABLE players; --", "%s%n{}", ""}) {
        const auto read = read_display_name(name);
        ASSERT_TRUE(read) << name;
        EXPECT_EQ(*read, name);
    }
    EXPECT_EQ(*read_display_name(" \u3000Ada L\u00a0"), "Ada L");
    std::string longest;
    for (std::size_t i = 0; i < max_name_code_points; ++i) longest += "𠮷";
    EXPECT_TRUE(read_display_name(longest));
    EXPECT_THAT(read_display_name(longest + "a").error().message, HasSubstr("at most 32"));
}

TEST(DisplayNames, RealOnesWithManyMarksPass) {
    for (const std::string name : {"น้ำผึ้ง", "กิตติ์ศักดิ์", "مُحَمَّدٌ", "عَبْدُ ٱللَّٰه", "שִׁמְשׁוֹן", "יִשָּׂשכָ֖ר", "श्रीकृष्णः", "ज़ाँ", "སྒྲོལ་མ",
                                   "བསྟན་འཛིན་རྒྱ་མཚོ", "ཧཱུྃ", "ကျော်လျှို့", "ស្រីពេជ្រ", "Nguye\u0302\u0303n Vie\u0323\u0302t",
                                   "👨🏽\u200d👩🏽\u200d👧🏽\u200d👦🏽", "1\ufe0f\u20e3", "🇹🇭",
                                   "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f", "\U0001fae9"}) {
        EXPECT_TRUE(read_display_name(name)) << name;
    }
}

TEST(DisplayNames, NoScriptCanPileMarksOnOneLetter) {
    const std::pair<std::string, std::string> letters_and_marks[] = {
        {"ก", "\u0e49"}, {"ب", "\u0651"}, {"ש", "\u05b8"},       {"क", "\u0902"},       {"क", "\u093e"},
        {"ཀ", "\u0f90"}, {"a", "\u20dd"}, {"ก", "\u0e49\u200d"}, {"क", "\u0902\u093e"}, {"a", "\u1adf"}};
    for (auto [name, mark] : letters_and_marks) {
        for (int i = 0; i < 9; ++i) name += mark;
        const auto read = read_display_name(name);
        ASSERT_FALSE(read) << name;
        EXPECT_THAT(read.error().message, HasSubstr("marks on one letter")) << name;
    }
}

TEST(DisplayNames, ARefusalNamesItsCause) {
    using namespace std::string_literals;
    const std::pair<std::string, const char*> cases[] = {
        {"a\xff", "UTF-8"},
        {"\xc0\xaf", "UTF-8"},
        {"\xed\xa0\x80", "UTF-8"},
        {"\xf4\x90\x80\x80", "UTF-8"},
        {"a\xe2\x82", "UTF-8"},
        {"a\nb", "control"},
        {"a\0b"s, "control"},
        {"a\xc2\x85", "control"},
        {"a\u2028b", "control"},
        {"a\xe2\x80"s + "\xae", "direction"},
        {"a\xe2\x81"s + "\xa7", "direction"},
        {"\ue000", "private"},
        {"  ", "seen"},
        {"\u200b\u200d", "seen"},
        {"\u3164", "seen"},
        {"\u2800 \u2800", "seen"},
        {"\u0301\ufe0f", "seen"},
        {"\U000e0041", "seen"},
        {"Z\u0301\u0302\u200d\u0303\u0304\u0305", "accents"},
    };
    for (const auto& [name, cause] : cases) {
        const auto read = read_display_name(name);
        ASSERT_FALSE(read) << name;
        EXPECT_THAT(read.error().message, HasSubstr(cause)) << name;
    }
}

}  // namespace
}  // namespace match3::server
