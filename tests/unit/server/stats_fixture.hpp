#pragma once

#include "match3/v1/stats.pb.h"
#include "server/stats/batch.hpp"
#include "tests/unit/server/game_fixture.hpp"

namespace match3::server {

/// A node, and the test as the thread that counts. Any move wins "a", none wins "b", and "c" has a bit of everything.
class StatsFixture : public GameFixture {
protected:
    static constexpr const char* mixed_level = R"(
colors = 4
moves = 4
goal = { score = 200, jelly = true, collect = { R = 4 } }
board = """
? ?  ?  ? .
? ?  ?  ? ?
? ?~ ?~ ? ?
? ?  ?  ? ?
X2 ? ?  ? ?
"""
)";

    StatsFixture() {
        machine.limits.counts_games = machine.limits.feed_starts = true;
        machine.limits.starts_per_minute = machine.limits.address_starts_per_minute = 0;
        serve_levels(mixed_level);
    }

    void serve_levels(const std::string& third) {
        serve(chapter("abc"), {{"levels/b.toml", "moves = 1\ngoal = { score = 1000000 }"}, {"levels/c.toml", third}});
    }

    stats::Batch next_batch() { return stats::read_batch(machine.database, level_cache_, batch_size); }

    bool store(const stats::Batch& batch) {
        bool stored = false;
        node().commits().add({[&](Database& into) { stored = stats::store_batch(into, batch); }});
        settle();
        return stored;
    }

    void count_all() {
        // Where events wait for their positions, a reader has them placed.
        admin("GET", "events?limit=1");
        wait(300ms);
        for (stats::Batch batch = next_batch(); !batch.empty(); batch = next_batch()) ASSERT_TRUE(store(batch));
    }

    /// Once all has been counted.
    v1::LevelStats figures(const std::string& level) {
        count_all();
        return get<v1::GetLevelStatsResponse>("level-stats/" + level).level();
    }

    /// Its players, games and wins.
    std::string in_brief(const std::string& level) {
        const v1::LevelStats shown = figures(level);
        return std::to_string(shown.players()) + " " + std::to_string(shown.games()) + " " +
               std::to_string(shown.wins());
    }

    v1::DayStats today() {
        count_all();
        return get<v1::ListDailyStatsResponse>("daily-stats?days=1").days(0);
    }

    v1::CreateGameRequest campaign_order(const std::string& who, const std::string& level) {
        v1::CreateGameRequest request = order(level);
        request.set_mode(v1::MODE_CAMPAIGN);
        request.set_continue_seconds(0);
        request.mutable_seats(0)->set_player_id(player_id(who));
        return request;
    }

    Phone& begin_level(const std::string& who, const std::string& level) { return join(campaign_order(who, level)); }

    /// Gives the game's id.
    std::string play_level(const std::string& who, const std::string& level) {
        Phone& phone = begin_level(who, level);
        while (!phone.state.has_ending()) play_hint(phone);
        return phone.game_id;
    }

    /// Gives the action's id.
    std::string decide(const std::string& kind, const std::string& subject) {
        const std::string field = kind == "MARK_TEST" ? "playerId" : "gameId";
        const Response answer = admin("POST", "actions",
                                      R"({"by": "Mia", "reason": "A test", "kind": "ACTION_KIND_)" + kind + R"(", ")" +
                                          field + R"(": ")" + subject + "\"}");
        EXPECT_EQ(answer.status, 200) << answer.body;
        return parsed<v1::StaffAction>(answer.body).action_id();
    }

    void take_back(const std::string& action) {
        EXPECT_EQ(admin("POST", "actions/" + action + "/undo", R"({"by": "Mia"})").status, 200);
    }

    void skip_days(int days) { machine.calendar_ms += days * day_ms; }

    /// Small, so that most work takes several.
    int batch_size = 5;

private:
    stats::LevelCache level_cache_;
};

}  // namespace match3::server
