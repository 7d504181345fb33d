#include <fmt/format.h>

#include "match3/replay/record.hpp"
#include "match3/v1/admin.pb.h"
#include "match3/v1/tuning.pb.h"
#include "tools/admin/admin_client.hpp"
#include "tools/admin/table.hpp"
#include "tools/admin/tuning_commands.hpp"

namespace match3::tools {
namespace {

// Further below the level's own limit, a table says little. The JSON has them all.
constexpr std::uint32_t smaller_limits_shown = 10;

void print_tuning(const v1::ListExperimentsResponse& list) {
    if (list.experiments().empty()) return print_table({{"The game has had no experiment."}});
    std::vector<Row> rows{{"Experiment", "Level", "Arms", "Started", "Ended"}};
    for (const v1::Experiment& each : list.experiments()) {
        std::string arms;
        for (const v1::Arm& arm : each.arms()) arms += (arms.empty() ? "" : ", ") + arm.name();
        rows.push_back({each.name(), each.level(), arms, moment(each.started()), moment(each.ended())});
    }
    print_table(rows);
}

void add_measure_rows(const v1::Measure& measure, std::vector<Row>& rows) {
    const bool is_share = measure.kind() == v1::MEASURE_KIND_WIN_RATE || measure.kind() == v1::MEASURE_KIND_CAME_BACK;
    const auto mean = [&](double value) {
        return is_share ? fmt::format("{:.1f}%", 100 * value) : fmt::format("{:.2f}", value);
    };
    const auto change = [&](double value) {
        return is_share ? fmt::format("{:+.1f}", 100 * value) : fmt::format("{:+.2f}", value);
    };
    std::string title = measure.item().empty() ? word(measure.kind()) : measure.item() + " spent";
    for (const v1::ArmMeasure& arm : measure.arms()) {
        Row& row = rows.emplace_back(Row{std::exchange(title, ""), arm.arm(), mean(arm.mean_so_far()),
                                         std::to_string(arm.players()), arm.players() != 0 ? mean(arm.mean()) : ""});
        if (!arm.has_difference()) continue;
        const v1::Difference& difference = arm.difference();
        const bool has_interval = difference.comparison() != v1::COMPARISON_TOO_FEW_PLAYERS;
        row.push_back(has_interval ? change(difference.value()) : "");
        row.push_back(has_interval ? change(difference.low()) + " to " + change(difference.high()) : "");
        row.push_back(word(difference.comparison()));
    }
}

void print_tuning(const v1::ExperimentReport& report) {
    const v1::Experiment& experiment = report.experiment();
    print_facts({{"Experiment", experiment.name()},
                 {"Level", experiment.level()},
                 {"Started", moment(experiment.started())},
                 {"Edited", moment(experiment.edited())},
                 {"Ended", moment(experiment.ended())},
                 {"Follows players for", std::to_string(experiment.days()) + " days"}});
    std::vector<Row> arms{{}, {"Arm", "Share", "Players", "Has"}};
    for (const v1::Arm& arm : experiment.arms()) {
        arms.push_back({arm.name(), std::to_string(arm.share()), std::to_string(arm.players()),
                        fmt::format("{}{}", arm.level_file(), fmt::join(arm.sets(), ", "))});
    }
    print_table(arms);
    std::vector<Row> rows{{}, {"Measure", "Arm", "So far", "Settled", "Mean", "Difference", "Interval", "Verdict"}};
    for (const v1::Measure& measure : report.measures()) add_measure_rows(measure, rows);
    rows.emplace_back();
    print_table(rows);
    for (const std::string& line : report.summary()) print_table({{line}});
}

void print_tuning(const v1::ListPlayerArmsResponse& list) {
    if (list.arms().empty()) return print_table({{"The player is in no experiment."}});
    std::vector<Row> rows{{"Experiment", "Arm", "State", "Joined"}};
    for (const v1::PlayerArm& arm : list.arms()) {
        rows.push_back({arm.experiment(), arm.arm(), arm.running() ? "running" : "ended",
                        arm.has_joined() ? moment(arm.joined()) : "not yet"});
    }
    print_table(rows);
}

void print_tuning(const v1::WhatIfResponse& answer) {
    if (answer.games() == 0) return print_table({{"No finished game on this version of the level is stored."}});
    std::vector<Row> rows{{"Moves", "Win rate", "95% interval", "From"}};
    for (const v1::MoveLimitEstimate& each : answer.estimates()) {
        if (answer.estimates_size() > 1 && each.moves() + smaller_limits_shown < answer.moves()) continue;
        rows.push_back({std::to_string(each.moves()), fmt::format("{:.1f}%", 100 * each.win_rate()),
                        fmt::format("{:.1f} to {:.1f}", 100 * each.low(), 100 * each.high()), word(each.basis())});
    }
    print_table(rows);
    fmt::print("\nThese are estimates from the latest {} games, since people play to the limit that they see.\n",
               answer.games());
    if (answer.played_on() == 0) return;
    fmt::print("A bot of skill {:.2f} played on from {} losses; random has 0, greedy 1 and the planner 2.\n",
               answer.bot_skill(), answer.played_on());
}

template <class Message>
void show_tuning(AdminClient& client, const std::string& path, bool json) {
    Message answer;
    const std::string body = client.ask(answer, "GET", path);
    json ? fmt::print("{}", body) : print_tuning(answer);
}

std::string player_for_arms(AdminClient& client, const AdminOptions& options) {
    if (options.studio_id.empty()) {
        if (from_hex<PlayerId>(options.id)) return options.id;
        throw std::runtime_error("PLAYER, unless you pass --studio-id, must be an id of 32 hexadecimal digits");
    }
    v1::Player player;
    client.ask(player, "GET", "players?studioId=" + percent_encoded(options.studio_id));
    return player.player_id();
}

std::string what_if_path(const AdminTuningOptions& options) {
    return "level-stats/" + percent_encoded(options.name) + "/what-if?version=" + percent_encoded(options.version) +
           (options.moves != 0 ? "&moves=" + std::to_string(options.moves) : "");
}

}  // namespace

int admin_tuning(const AdminTuningOptions& options, bool json) {
    return telling_refusal(json, [&] {
        using Action = AdminTuningOptions::Action;
        AdminClient client(*options.access);
        // A bot may have thousands of moves to make on a large board.
        client.set_request_time(std::chrono::minutes(2));
        switch (options.action) {
            case Action::list: show_tuning<v1::ListExperimentsResponse>(client, "experiments", json); break;
            case Action::report:
                show_tuning<v1::ExperimentReport>(client, "experiments/" + percent_encoded(options.name), json);
                break;
            case Action::arms:
                show_tuning<v1::ListPlayerArmsResponse>(
                    client, "players/" + player_for_arms(client, *options.access) + "/experiments", json);
                break;
            case Action::what_if: show_tuning<v1::WhatIfResponse>(client, what_if_path(options), json); break;
        }
        return 0;
    });
}

}  // namespace match3::tools
