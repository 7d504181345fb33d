// Simulated players play for six weeks, and staff void, mark and delete on the way. Each figure is then held against a
// plain recount from the exported replays, which shares no code with server/stats.

#include <cmath>
#include <numeric>
#include <set>

#include "match3/v1/archive.pb.h"
#include "tests/unit/server/stats_fixture.hpp"

namespace match3::server {
namespace {

struct RecountedGame {
    std::string id;
    PlayerId player{};
    std::int64_t created_ms = 0;
    std::int64_t day = 0;
    /// Empty outside the campaign.
    std::string level;
    std::string version;
    bool won = false;
    bool lost = false;
    std::map<Booster, int> boosters;
    int continues = 0;
    int moves = 0;
    int moves_left = 0;
    std::vector<int> parts_left;
    int percent_left = 0;
    /// In reading order.
    std::vector<bool> goal_cells;
    std::vector<bool> obstacle_cells;

    [[nodiscard]] bool helped() const { return continues != 0 || !boosters.empty(); }
};
using RecountedGames = std::vector<RecountedGame>;

/// It knows only the kinds of target and obstacle that the test's levels have.
void recount_remains(const Game& dealt, const Game& ended, RecountedGame& game) {
    const Level& level = ended.level();
    const Goal& goal = level.spec().goal;
    const Standing& standing = ended.standing(0);
    std::vector<int> asked{static_cast<int>(goal.score)};
    game.parts_left = {std::max(0, asked[0] - static_cast<int>(standing.score))};
    Color wanted = Color::none;
    bool wants_jelly = false;
    for (std::size_t i = 0; i < goal.targets.size(); ++i) {
        asked.push_back(dealt.standing(0).targets_left[i]);
        game.parts_left.push_back(standing.targets_left[i]);
        if (standing.targets_left[i] == 0) continue;
        const Color* color = std::get_if<Color>(&goal.targets[i].what);
        wanted = color != nullptr ? *color : wanted;
        wants_jelly = wants_jelly || color == nullptr;
    }
    double percent = 0;
    for (std::size_t i = 0; i < asked.size(); ++i) percent += std::ceil(100.0 * game.parts_left[i] / asked[i]);
    game.percent_left = static_cast<int>(std::ceil(percent / static_cast<double>(asked.size())));
    for (int y = 0; y < ended.board(0).height(); ++y) {
        for (int x = 0; x < ended.board(0).width(); ++x) {
            const Cell cell = ended.board(0).cell({x, y});
            const Profile block = cell.block == no_block ? Profile{} : level.profile(cell.block);
            const bool has_jelly = ended.board(0).jelly().has({x, y});
            game.goal_cells.push_back((wants_jelly && has_jelly) || (wanted != Color::none && block.color == wanted));
            game.obstacle_cells.push_back(has_jelly || block.layers != 0);
        }
    }
}

RecountedGame recount_replay(const v1::ExportedReplay& replay) {
    const Record record = *decode_record(open_replay(replay.file())->record);
    const std::int64_t created_ms = replay.created().seconds() * 1000 + replay.created().nanos() / 1'000'000;
    RecountedGame game{replay.game_id(), record.opening.players[0], created_ms, created_ms / day_ms};
    if (record.opening.mode != Mode::campaign) return game;
    const auto level = *decode_level(record.level);
    game.level = record.opening.level_id;
    game.version = play_version(level->spec());
    const EndReason reason = record.ending.value().reason;
    game.won = record.ending.value().seats[0].verdict == Verdict::won;
    game.lost = !game.won && reason != EndReason::resigned && reason != EndReason::abandoned;
    game.moves_left = static_cast<int>(level->spec().moves);
    for (const Input& input : record.inputs) {
        if (std::holds_alternative<Swap>(input.what)) ++game.moves;
        if (const auto* boost = std::get_if<Boost>(&input.what)) ++game.boosters[boost->booster()];
        if (const auto* more = std::get_if<Continue>(&input.what)) {
            ++game.continues;
            game.moves_left += static_cast<int>(more->moves);
        }
    }
    game.moves_left -= game.moves;
    recount_remains(start_game(record.opening, record.nonces, level), rebuild(record, level)->value(), game);
    return game;
}

template <class Test>
RecountedGames those_that(RecountedGames games, Test test) {
    std::erase_if(games, std::not_fn(test));
    return games;
}

std::vector<int> each_of(const RecountedGames& games, int RecountedGame::*number) {
    std::vector<int> numbers;
    for (const RecountedGame& game : games) numbers.push_back(game.*number);
    return numbers;
}

/// The ends of Wilson's interval are the rates from which the observed one is 1.96 standard errors away.
void expect_share(const v1::Share& share, std::size_t count, std::size_t total) {
    EXPECT_EQ(share.count(), count);
    ASSERT_EQ(share.total(), total);
    if (total == 0) return;
    const double rate = static_cast<double>(count) / static_cast<double>(total);
    EXPECT_NEAR(share.rate(), rate, 1e-4);
    for (const double end : {share.low(), share.high()}) {
        EXPECT_NEAR(std::abs(rate - end), 1.96 * std::sqrt(end * (1 - end) / static_cast<double>(total)), 1e-3);
    }
    EXPECT_LT(share.low(), share.high());
}

void expect_average(const v1::Average& average, std::vector<int> numbers) {
    if (numbers.empty()) {
        EXPECT_EQ(average.ByteSizeLong(), 0U);
        return;
    }
    std::ranges::sort(numbers);
    EXPECT_NEAR(average.mean(),
                std::accumulate(numbers.begin(), numbers.end(), 0.0) / static_cast<double>(numbers.size()), 1e-4);
    EXPECT_EQ(static_cast<int>(average.median()), numbers[(numbers.size() - 1) / 2]);
}

void expect_histogram(const google::protobuf::RepeatedField<std::uint32_t>& counts, const std::vector<int>& numbers) {
    std::vector<int> listed;
    for (int number = 0; number < counts.size(); ++number) listed.insert(listed.end(), counts[number], number);
    EXPECT_THAT(listed, testing::UnorderedElementsAreArray(numbers));
}

std::vector<int> tries_to_first_wins(const RecountedGames& games) {
    std::map<PlayerId, int> tries;
    std::set<PlayerId> winners;
    std::vector<int> needed;
    for (const RecountedGame& game : games) {
        ++tries[game.player];
        if (game.won && winners.insert(game.player).second) needed.push_back(tries[game.player]);
    }
    return needed;
}

class Recount : public StatsFixture {
protected:
    bool by_chance(int percent) { return static_cast<int>(chance_() % 100) < percent; }

    std::string play_somehow(const std::string& who) {
        v1::CreateGameRequest request = campaign_order(who, by_chance(70) ? "c" : by_chance(50) ? "a" : "b");
        if (by_chance(15)) request.set_mode(v1::MODE_SOLO);
        request.set_continue_seconds(20);
        request.mutable_seats(0)->mutable_boosters()->set_hammer(1);
        request.mutable_seats(0)->mutable_boosters()->set_shuffle(1);
        Phone& phone = join(request);
        // So that starts and ends are counted both together and apart.
        if (by_chance(20)) count_all();
        for (const std::string booster : {"HAMMER", "SHUFFLE"}) {
            if (phone.state.has_ending() || !by_chance(12)) continue;
            ask(phone, R"({"move": {"onNumber": )" + std::to_string(phone.state.number()) +
                           R"(, "boost": {"booster": "BOOSTER_)" + booster +
                           R"(", "cells": {"fromX": 1, "fromY": 2}}}})");
        }
        while (!phone.state.has_ending()) {
            const bool offered = phone.state.has_continue_offer();
            if (by_chance(offered ? 70 : 6)) {
                resign(phone);
            } else if (offered) {
                grant(phone, static_cast<int>(phone.state.continue_offer().number()), 2);
                phone.inbox.clear();
            } else {
                play_hint(phone);
            }
        }
        return phone.game_id;
    }

    void play_six_weeks() {
        std::vector<std::string> played;
        int day = 0;
        for (const int next : {0, 1, 2, 7, 8, 9, 30, 31, 33, 34, 41}) {
            skip_days(next - std::exchange(day, next));
            if (day == 8)
                serve_levels(
                    std::string(mixed_level).replace(std::string(mixed_level).find("moves = 4"), 9, "moves = 6"));
            for (int player = 0; player < 14; ++player) {
                // Later ones join later, and those with odd numbers stop early.
                if (player > 8 + day || !by_chance(player % 2 == 1 && day > 8 ? 15 : 55)) continue;
                do played.push_back(play_somehow("player " + std::to_string(player)));
                while (by_chance(45));
            }
            const std::string action = decide("VOID", played[chance_() % played.size()]);
            if (by_chance(50)) count_all();
            if (by_chance(30)) take_back(action);
        }
        const std::string mistake = decide("MARK_TEST", player_id("player 0"));
        decide("MARK_TEST", player_id("player 2"));
        count_all();
        take_back(mistake);
        admin("DELETE", "players/" + player_id("player 4"));
        count_all();
    }

    /// In the order of their starts.
    RecountedGames export_games() {
        RecountedGames games;
        v1::ExportReplaysResponse page;
        do {
            page = get<v1::ExportReplaysResponse>("replays?after=" + page.next());
            for (const v1::ExportedReplay& replay : page.replays()) {
                if (!replay.voided() && replay.accounts(0) == v1::ACCOUNT_KIND_PLAYER)
                    games.push_back(recount_replay(replay));
            }
        } while (!page.next().empty());
        std::ranges::stable_sort(games, {}, &RecountedGame::created_ms);
        return games;
    }

    [[nodiscard]] RecountedGames games_on(const v1::LevelStats& shown) const {
        return those_that(all, [&](const RecountedGame& game) { return is_on(game, shown); });
    }

    static bool is_on(const RecountedGame& game, const v1::LevelStats& shown) {
        return game.level == shown.level() && (shown.version().empty() || game.version == shown.version());
    }

    void check_players(const v1::LevelStats& shown) {
        std::set<PlayerId> players;
        for (const RecountedGame& game : games_on(shown)) players.insert(game.player);
        EXPECT_EQ(shown.players(), players.size());
        const std::vector<int> tries = tries_to_first_wins(games_on(shown));
        EXPECT_EQ(shown.winners(), tries.size());
        expect_average(shown.tries_to_win(), tries);
        const auto gone = std::ranges::count_if(players, [&](const PlayerId& player) {
            const auto own = those_that(all, [&](const RecountedGame& game) { return game.player == player; });
            const auto in_campaign = those_that(own, [](const RecountedGame& game) { return !game.level.empty(); });
            return is_on(in_campaign.back(), shown) && machine.utc_ms() / day_ms - own.back().day > 7;
        });
        expect_share(shown.never_came_back(), gone, players.size());
    }

    void check_games(const v1::LevelStats& shown) {
        const RecountedGames games = games_on(shown);
        const RecountedGames wins = those_that(games, std::mem_fn(&RecountedGame::won));
        const RecountedGames losses = those_that(games, std::mem_fn(&RecountedGame::lost));
        EXPECT_EQ(shown.games(), games.size());
        EXPECT_EQ(shown.wins(), wins.size());
        EXPECT_EQ(shown.losses(), losses.size());
        EXPECT_EQ(shown.left(), games.size() - wins.size() - losses.size());
        const auto helped = [](const RecountedGames& some) {
            return those_that(some, std::mem_fn(&RecountedGame::helped)).size();
        };
        expect_share(shown.win_rate(), wins.size(), games.size());
        expect_share(shown.win_rate_with_help(), helped(wins), helped(games));
        expect_share(shown.win_rate_without_help(), wins.size() - helped(wins), games.size() - helped(games));
        expect_average(shown.goal_left(), each_of(losses, &RecountedGame::percent_left));
        const auto near = those_that(losses, [](const RecountedGame& game) { return game.percent_left <= 10; });
        expect_share(shown.near_losses(), near.size(), losses.size());
        expect_average(shown.moves_left(), each_of(wins, &RecountedGame::moves_left));
        std::map<Booster, std::uint32_t> used;
        std::uint32_t continues = 0;
        for (const RecountedGame& game : games) {
            for (const auto& [booster, times] : game.boosters) used[booster] += times;
            continues += game.continues;
        }
        EXPECT_EQ(shown.boosters().hammer(), used[Booster::hammer]);
        EXPECT_EQ(shown.boosters().shuffle(), used[Booster::shuffle]);
        EXPECT_EQ(shown.continues(), continues);
    }

    void check_page(const v1::LevelStats& shown) {
        const auto page =
            get<v1::GetLevelStatsResponse>("level-stats/" + shown.level() + "?version=" + shown.version());
        const RecountedGames games = games_on(shown);
        const RecountedGames wins = those_that(games, std::mem_fn(&RecountedGame::won));
        const RecountedGames losses = those_that(games, std::mem_fn(&RecountedGame::lost));
        expect_histogram(page.tries_to_win(), tries_to_first_wins(games));
        expect_histogram(page.moves_left(), each_of(wins, &RecountedGame::moves_left));
        expect_histogram(page.moves_to_win(),
                         each_of(those_that(wins, std::not_fn(&RecountedGame::helped)), &RecountedGame::moves));
        expect_histogram(page.goal_left(), each_of(losses, &RecountedGame::percent_left));
        ASSERT_EQ(page.goal_parts_size(), std::ssize(games[0].parts_left));
        for (int part = 0; part < page.goal_parts_size(); ++part) {
            const auto missed =
                those_that(losses, [&](const RecountedGame& game) { return game.parts_left[part] != 0; });
            double left = 0;
            for (const RecountedGame& game : missed) left += game.parts_left[part];
            EXPECT_EQ(page.goal_parts(part).losses(), missed.size());
            EXPECT_NEAR(page.goal_parts(part).mean_left() * static_cast<double>(missed.size()), left, 1e-3);
        }
        ASSERT_EQ(page.cells_size(), std::ssize(games[0].goal_cells));
        for (int at = 0; at < page.cells_size(); ++at) {
            EXPECT_EQ(page.cells(at).goal(),
                      std::ranges::count_if(losses, [&](const auto& game) { return game.goal_cells[at]; }));
            EXPECT_EQ(page.cells(at).obstacle(),
                      std::ranges::count_if(losses, [&](const auto& game) { return game.obstacle_cells[at]; }));
        }
        EXPECT_FALSE(page.samples().empty());
        for (const v1::SampleGame& sample : page.samples()) {
            const auto game = std::ranges::find(games, sample.game_id(), &RecountedGame::id);
            ASSERT_NE(game, games.end());
            EXPECT_EQ(sample.outcome() == v1::GAME_OUTCOME_LOST, game->lost);
            EXPECT_EQ(static_cast<int>(sample.moves()), game->moves);
        }
    }

    void check_day(const v1::DayStats& shown, std::int64_t day) {
        std::map<PlayerId, std::set<std::int64_t>> days;
        for (const RecountedGame& game : all) days[game.player].insert(game.day);
        const auto how_many = [&](auto test) {
            return static_cast<std::size_t>(
                std::ranges::count_if(days, [&](const auto& each) { return test(each.second); }));
        };
        const std::size_t newcomers = how_many([&](const auto& own) { return *own.begin() == day; });
        EXPECT_EQ(shown.day(), day_name(day * day_ms));
        EXPECT_EQ(shown.players(), how_many([&](const auto& own) { return own.contains(day); }));
        EXPECT_EQ(shown.new_players(), newcomers);
        EXPECT_EQ(shown.games(), std::ranges::count(all, day, &RecountedGame::day));
        const auto check_back = [&](const v1::Share& share, int later) {
            if (day + later >= machine.utc_ms() / day_ms) return expect_share(share, 0, 0);
            expect_share(share,
                         how_many([&](const auto& own) { return *own.begin() == day && own.contains(day + later); }),
                         newcomers);
        };
        check_back(shown.back_next_day(), 1);
        check_back(shown.back_after_week(), 7);
        check_back(shown.back_after_month(), 30);
    }

    RecountedGames all;

private:
    std::mt19937 chance_{7};
};

TEST_F(Recount, AgreesWithEveryFigure) {
    play_six_weeks();
    all = export_games();
    const auto list = get<v1::ListLevelStatsResponse>("level-stats");
    ASSERT_EQ(list.levels_size(), 3);
    for (const v1::LevelStats& level : list.levels()) {
        SCOPED_TRACE(level.level());
        check_players(level);
        check_games(level);
        for (const v1::LevelStats& version : level.versions()) {
            SCOPED_TRACE(version.version());
            check_players(version);
            check_games(version);
            check_page(version);
        }
    }
    const auto days = get<v1::ListDailyStatsResponse>("daily-stats?days=42");
    for (int i = 0; i < 42; ++i) check_day(days.days(i), machine.utc_ms() / day_ms - 41 + i);

    // The play had all that the figures tell apart.
    const v1::LevelStats& mixed = list.levels(2);
    const v1::DayStats& first = days.days(0);
    EXPECT_THAT(
        (std::vector{mixed.left(), mixed.near_losses().count(), mixed.losses() - mixed.near_losses().count(),
                     mixed.win_rate_with_help().count(), mixed.win_rate_without_help().count(), mixed.continues(),
                     mixed.boosters().hammer(), mixed.never_came_back().count(), first.back_next_day().count(),
                     first.back_after_week().count(), first.back_after_month().count()}),
        testing::Each(testing::Gt(0U)));
    EXPECT_GT(mixed.tries_to_win().mean(), 1);
    EXPECT_EQ(mixed.versions_size(), 2);
}

}  // namespace
}  // namespace match3::server
