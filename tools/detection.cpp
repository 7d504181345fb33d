#include "tools/detection.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <thread>

#include "server/anticheat/evidence.hpp"
#include "tools/evaluation/career.hpp"
#include "tools/evaluation/groups.hpp"
#include "tools/report.hpp"

namespace match3::tools {
namespace {

using anticheat::all_signals;
using anticheat::Evidence;
using anticheat::Signal;

constexpr int never = INT32_MAX;
constexpr int honest_per_false_flag = 1'000;
constexpr int games_to_catch = 20;
constexpr int percent_to_catch = 95;

/// What became of one player.
struct Fate {
    /// The game that raised their first flag: by default, and with the other share of best swaps.
    int flagged_at = never;
    int otherwise_at = never;
    Signal signal{};
    double peak = 0;
};

struct Results {
    const Group* group;
    std::vector<Fate> fates;

    [[nodiscard]] std::int64_t within(int games, int Fate::*at = &Fate::flagged_at) const {
        return std::count_if(fates.begin(), fates.end(), [=](const Fate& fate) { return fate.*at <= games; });
    }
    [[nodiscard]] std::int64_t by(Signal signal) const {
        return std::count_if(fates.begin(), fates.end(), [=](const Fate& fate) { return fate.signal == signal; });
    }
    /// 0 if half were never flagged.
    [[nodiscard]] int median() const {
        for (int games = 1; games <= anticheat::max_weighed_games; ++games) {
            if (2 * within(games) >= std::ssize(fates)) return games;
        }
        return 0;
    }
    [[nodiscard]] double peak() const {
        return std::max_element(fates.begin(), fates.end(), [](auto& a, auto& b) { return a.peak < b.peak; })->peak;
    }
};

Fate follow(const std::vector<LevelFile>& levels, const DetectionOptions& options, const Group& group, int player) {
    std::seed_seq seed{options.seed, static_cast<std::uint32_t>(&group - groups().data()),
                       static_cast<std::uint32_t>(player)};
    Dice dice(seed);
    const Sample sample = group.draw(dice);
    Career career(levels, sample.habits, sample.partner, dice);
    Evidence evidence({});
    Evidence otherwise({.honest_best_percent = options.other_best_percent});
    Fate fate;
    for (int game = 1; game <= options.games && std::max(fate.flagged_at, fate.otherwise_at) == never; ++game) {
        const anticheat::Finding finding = career.next_finding();
        evidence.add(finding);
        otherwise.add(finding);
        for (const Signal signal : all_signals) {
            if (otherwise.flags(signal)) fate.otherwise_at = std::min(fate.otherwise_at, game);
            if (fate.flagged_at != never) continue;
            fate.peak = std::max(fate.peak, evidence.strength(signal));
            if (evidence.flags(signal)) fate = {game, fate.otherwise_at, signal, fate.peak};
        }
    }
    return fate;
}

std::vector<Results> choose_groups(const DetectionOptions& options) {
    std::vector<std::string_view> ids;
    std::vector<Results> chosen;
    for (const Group& group : groups()) {
        ids.push_back(group.id);
        if (!options.groups.empty() && std::count(options.groups.begin(), options.groups.end(), group.id) == 0)
            continue;
        chosen.push_back({&group, std::vector<Fate>(std::max(options.players * group.percent / 100, 1))});
    }
    for (const std::string& id : options.groups) {
        if (std::count(ids.begin(), ids.end(), id) != 0) continue;
        throw std::runtime_error(
            fmt::format("there is no group {}; there are: {}", printable(id), fmt::join(ids, ", ")));
    }
    return chosen;
}

void simulate(const DetectionOptions& options, std::vector<Results>& all) {
    const std::vector<LevelFile> levels = load_levels();
    std::vector<std::pair<Results*, int>> players;
    for (Results& results : all) {
        for (int player = 0; player < std::ssize(results.fates); ++player) players.emplace_back(&results, player);
    }
    ProgressBar bar("Simulating");
    std::atomic<std::size_t> next = 0;
    const auto work = [&](bool shows_progress) {
        for (std::size_t i = next++; i < players.size(); i = next++) {
            const auto [results, player] = players[i];
            results->fates[player] = follow(levels, options, *results->group, player);
            if (shows_progress) bar.show(static_cast<double>(i), static_cast<double>(players.size()));
        }
    };
    std::vector<std::jthread> others;
    while (others.size() + 1 < std::thread::hardware_concurrency()) others.emplace_back(work, false);
    work(true);
}

std::string json_of(const Results& results, int games) {
    const auto by_games = [&](int Fate::*at) {
        std::vector<std::int64_t> counts;
        for (int game = 1; game <= games; ++game) counts.push_back(results.within(game, at));
        return fmt::format("[{}]", fmt::join(counts, ","));
    };
    Report signals;
    for (const Signal signal : all_signals) signals.add(name(signal), "", results.by(signal));
    Report report;
    report.add("players", "", std::ssize(results.fates));
    report.add("flagged", "", results.within(games));
    report.add_json("first_signal", signals.json());
    report.add("peak_strength", "", results.peak(), 2);
    report.add_json("flagged_by_game", by_games(&Fate::flagged_at));
    report.add_json("otherwise_by_game", by_games(&Fate::otherwise_at));
    return report.json();
}

void print_table(const std::vector<Results>& all, const DetectionOptions& options) {
    std::vector<int> marks;
    for (const int mark : {games_to_catch, 50}) {
        if (mark < options.games) marks.push_back(mark);
    }
    marks.push_back(options.games);
    fmt::print("Simulated players flagged within so many games. On the right, with honest-best-percent {}.\n\n",
               options.other_best_percent);
    fmt::print("{:<23}{:>8}{:>6}{:>7}{:>6}  {:<12}|{:>6}\n", "Group", "Players", fmt::join(marks, ""), "Median", "Peak",
               "Mostly by", fmt::join(marks, ""));
    for (const Results& results : all) {
        std::string flagged;
        std::string otherwise;
        for (const int mark : marks) {
            flagged += fmt::format("{:>6}", results.within(mark));
            otherwise += fmt::format("{:>6}", results.within(mark, &Fate::otherwise_at));
        }
        const Signal mostly = *std::max_element(all_signals.begin(), all_signals.end(),
                                                [&](Signal a, Signal b) { return results.by(a) < results.by(b); });
        fmt::print("{:<23}{:>8}{}{:>7}{:>6.1f}  {:<12}|{}\n", results.group->id, results.fates.size(), flagged,
                   results.median() == 0 ? "" : std::to_string(results.median()), results.peak(),
                   results.by(mostly) == 0 ? "" : name(mostly), otherwise);
    }
}

}  // namespace

int evaluate_detection(const DetectionOptions& options, bool json) {
    std::vector<Results> all = choose_groups(options);
    simulate(options, all);

    std::int64_t honest = 0;
    std::int64_t honest_flagged = 0;
    std::vector<std::string> missed;
    Report by_group;
    for (const Results& results : all) {
        by_group.add_json(results.group->id, json_of(results, options.games));
        if (results.group->aim == Aim::honest) {
            honest += std::ssize(results.fates);
            honest_flagged += results.within(options.games);
        } else if (results.group->aim == Aim::caught &&
                   results.within(games_to_catch) * 100 < std::ssize(results.fates) * percent_to_catch) {
            missed.emplace_back(results.group->id);
        }
    }
    if (honest_flagged * honest_per_false_flag > honest) missed.emplace_back("honest");

    if (json) {
        std::transform(missed.begin(), missed.end(), missed.begin(), json_string);
        Report report;
        report.add("honest", "", honest);
        report.add("honest_flagged", "", honest_flagged);
        report.add_json("missed_aims", fmt::format("[{}]", fmt::join(missed, ",")));
        report.add_json("groups", by_group.json());
        report.print(true);
    } else {
        print_table(all, options);
        fmt::print("\nOf the honest population, {} in {} were flagged.\n", honest_flagged, honest);
        if (!missed.empty()) fmt::print("Aims missed: {}.\n", fmt::join(missed, ", "));
    }
    return missed.empty() ? 0 : 1;
}

}  // namespace match3::tools
