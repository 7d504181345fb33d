// The statistics of levels and of days, for a terminal.

#include <google/protobuf/util/json_util.h>

#include "match3/v1/stats.pb.h"
#include "tools/admin/admin_client.hpp"
#include "tools/admin/stats_commands.hpp"
#include "tools/admin/table.hpp"

namespace match3::tools {
namespace {

std::string share_text(const v1::Share& share) {
    return share.total() == 0 ? "" : fmt::format("{:.0f}%", 100 * share.rate());
}

std::string share_and_interval_text(const v1::Share& share) {
    if (share.total() == 0) return "";
    return fmt::format("{} ({:.0f}-{:.0f})", share_text(share), 100 * share.low(), 100 * share.high());
}

std::string share_in_full_text(const v1::Share& share) {
    if (share.total() == 0) return "";
    return fmt::format("{}, {} of {}", share_and_interval_text(share), share.count(), share.total());
}

std::string mean_text(bool given, const v1::Average& average, const char* unit = "") {
    return given ? fmt::format("{:.1f}{}", average.mean(), unit) : "";
}

std::string boosters_used_text(const v1::Boosters& used) {
    std::vector<const google::protobuf::FieldDescriptor*> fields;
    v1::Boosters::GetReflection()->ListFields(used, &fields);
    std::string text;
    for (const auto* field : fields) {
        text += fmt::format("{}{} {}", text.empty() ? "" : ", ", field->name(),
                            v1::Boosters::GetReflection()->GetUInt32(used, field));
    }
    return text;
}

void say_if_catching_up(bool catching_up) {
    if (catching_up) fmt::print(stderr, "Earlier games are still being counted, so these figures are incomplete.\n");
}

void print_level_figures(const google::protobuf::RepeatedPtrField<v1::LevelStats>& levels, bool by_version) {
    std::vector<Row> rows{{by_version ? "VERSION" : "LEVEL", "PLAYERS", "GAMES", "WIN RATE", "WITHOUT HELP",
                           "WITH HELP", "TRIES", "GOAL LEFT", "MOVES LEFT", "NEVER BACK"}};
    for (const v1::LevelStats& level : levels) {
        rows.push_back({by_version ? level.version() + (level.current() ? " (current)" : "") : level.level(),
                        std::to_string(level.players()), std::to_string(level.games()),
                        share_and_interval_text(level.win_rate()),
                        share_and_interval_text(level.win_rate_without_help()),
                        share_and_interval_text(level.win_rate_with_help()),
                        mean_text(level.has_tries_to_win(), level.tries_to_win()),
                        mean_text(level.has_goal_left(), level.goal_left(), "%"),
                        mean_text(level.has_moves_left(), level.moves_left()), share_text(level.never_came_back())});
    }
    print_table(rows);
}

void list_level_figures(AdminClient& client, bool json) {
    v1::ListLevelStatsResponse all;
    do {
        v1::ListLevelStatsResponse page;
        client.ask(page, "GET", "level-stats?after=" + percent_encoded(all.next()));
        all.clear_next();
        all.MergeFrom(page);
    } while (!all.next().empty());
    if (!json) {
        say_if_catching_up(all.catching_up());
        return print_level_figures(all.levels(), false);
    }
    google::protobuf::util::JsonPrintOptions options;
    options.always_print_primitive_fields = true;
    std::string text;
    if (!google::protobuf::util::MessageToJsonString(all, &text, options).ok())
        throw std::runtime_error("cannot write the answer as JSON");
    fmt::print("{}\n", text);
}

void print_heat_map(const v1::GetLevelStatsResponse& report, std::uint32_t losses, const char* what,
                    std::uint32_t (v1::CellStats::*count)() const) {
    const auto is_warm = [&](const v1::CellStats& cell) { return (cell.*count)() != 0; };
    if (losses == 0 || report.width() == 0 || std::ranges::none_of(report.cells(), is_warm)) return;
    std::vector<Row> rows;
    for (const v1::CellStats& cell : report.cells()) {
        if (rows.empty() || rows.back().size() == report.width()) rows.emplace_back();
        rows.back().push_back(cell.hole() ? "  ." : fmt::format("{:3.0f}", 100.0 * (cell.*count)() / losses));
    }
    fmt::print("\nPercentage of the losses that left {} in each cell:\n", what);
    print_table(rows);
}

void print_version_report(const v1::GetLevelStatsResponse& report, const v1::LevelStats& one) {
    std::vector<Row> facts{
        {"Level", one.level()},
        {"Version", fmt::format("{}, played from {} to {}", one.version(), one.first_day(), one.last_day())},
        {"Players", fmt::format("{}, of whom {} have won", one.players(), one.winners())},
        {"Games", fmt::format("{}: {} won, {} lost, {} left", one.games(), one.wins(), one.losses(), one.left())},
        {"Win rate", share_in_full_text(one.win_rate())},
        {"  without help", share_in_full_text(one.win_rate_without_help())},
        {"  with help", share_in_full_text(one.win_rate_with_help())},
        {"Tries to a first win", mean_text(one.has_tries_to_win(), one.tries_to_win())},
        {"Moves left at a win", mean_text(one.has_moves_left(), one.moves_left())},
        {"Goal left at a loss", mean_text(one.has_goal_left(), one.goal_left(), "%")}};
    for (const v1::GoalPartStats& part : report.goal_parts()) {
        if (part.losses() == 0) continue;
        facts.push_back({"  " + part.what(),
                         fmt::format("short in {} of {}, by {:.1f}", part.losses(), one.losses(), part.mean_left())});
    }
    facts.insert(facts.end(), {{"Near losses", share_in_full_text(one.near_losses())},
                               {"Boosters used", boosters_used_text(one.boosters())},
                               {"Continues used", std::to_string(one.continues())},
                               {"Never came back", share_in_full_text(one.never_came_back())}});
    print_facts(facts);
    print_heat_map(report, one.losses(), "part of the goal", &v1::CellStats::goal);
    print_heat_map(report, one.losses(), "an obstacle", &v1::CellStats::obstacle);
    if (report.samples().empty()) return;
    std::vector<Row> samples{{"GAME", "DAY", "OUTCOME", "MOVES", "HELP"}};
    for (const v1::SampleGame& game : report.samples()) {
        samples.push_back({game.game_id(), game.day(), word(game.outcome()), std::to_string(game.moves()),
                           game.helped() ? "yes" : "no"});
    }
    fmt::print("\n");
    print_table(samples);
}

void show_level_figures(AdminClient& client, const AdminStatsOptions& options, bool json) {
    v1::GetLevelStatsResponse report;
    const std::string answer =
        client.ask(report, "GET",
                   "level-stats/" + percent_encoded(options.level) + "?version=" + percent_encoded(options.version));
    if (json) return fmt::print("{}", answer);
    const auto& versions = report.level().versions();
    const auto shown = std::ranges::find(versions, report.version(), &v1::LevelStats::version);
    if (shown == versions.end()) return fmt::print("Nobody has played it in the campaign yet.\n");
    print_version_report(report, *shown);
    if (versions.size() == 1) return;
    fmt::print("\n");
    print_level_figures(versions, true);
}

void show_daily_figures(AdminClient& client, const std::string& query, bool json) {
    v1::ListDailyStatsResponse list;
    const std::string answer = client.ask(list, "GET", "daily-stats" + query);
    if (json) return fmt::print("{}", answer);
    say_if_catching_up(list.catching_up());
    std::vector<Row> rows{{"DAY", "PLAYERS", "NEW", "GAMES", "BACK ON DAY 1", "DAY 7", "DAY 30", "ITEMS EARNED/SPENT"}};
    for (const v1::DayStats& day : list.days()) {
        std::string items;
        for (const v1::ItemFlow& flow : day.items()) {
            items += fmt::format("{}{} {}/{}", items.empty() ? "" : ", ", flow.item(), flow.earned(), flow.spent());
        }
        rows.push_back({day.day(), std::to_string(day.players()), std::to_string(day.new_players()),
                        std::to_string(day.games()), share_text(day.back_next_day()), share_text(day.back_after_week()),
                        share_text(day.back_after_month()), items});
    }
    print_table(rows);
}

}  // namespace

int admin_level_stats(const AdminStatsOptions& options, bool json) {
    return telling_refusal(json, [&] {
        AdminClient client(*options.access);
        if (options.csv) {
            fmt::print("{}", client.call("GET", "level-stats.csv"));
        } else {
            options.level.empty() ? list_level_figures(client, json) : show_level_figures(client, options, json);
        }
        return 0;
    });
}

int admin_daily_stats(const AdminStatsOptions& options, bool json) {
    return telling_refusal(json, [&] {
        AdminClient client(*options.access);
        const std::string query = fmt::format("?days={}&until={}", options.days, percent_encoded(options.until));
        options.csv ? fmt::print("{}", client.call("GET", "daily-stats.csv" + query))
                    : show_daily_figures(client, query, json);
        return 0;
    });
}

}  // namespace match3::tools
