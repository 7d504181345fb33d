#include "server/api/admin/tuning/report.hpp"

#include <fmt/format.h>

#include "server/tuning/comparison.hpp"

namespace match3::server::admin_api {
namespace {

using participants::Group;
using participants::SpendingGroup;
using tuning::Sample;

/// One measure, with a sample for each arm.
struct Measured {
    v1::MeasureKind kind{};
    std::string item;
    /// Only outcomes that can no longer change are compared. The intervals count on that.
    std::vector<Sample> settled;
    std::vector<Sample> so_far;

    void add(std::size_t arm, double value, std::int64_t players, bool is_settled) {
        so_far[arm].add(value, players);
        if (is_settled) settled[arm].add(value, players);
    }
};

/// The main one comes first.
std::vector<Measured> measure_arms(const v1::Experiment& experiment, std::span<const Group> groups,
                                   std::span<const SpendingGroup> spending) {
    std::map<std::string, std::size_t> places;
    for (const v1::Arm& arm : experiment.arms()) places.emplace(arm.name(), places.size());
    const std::vector<Sample> none(places.size());
    Measured win_rate{v1::MEASURE_KIND_WIN_RATE, "", none, none};
    Measured came_back{v1::MEASURE_KIND_CAME_BACK, "", none, none};
    Measured games{v1::MEASURE_KIND_GAMES, "", none, none};
    const bool tests_level = !experiment.level().empty();
    for (const Group& group : groups) {
        // A node with another game.toml may have put players into an arm that this one lacks.
        const auto place = places.find(group.arm);
        if (place == places.end()) continue;
        came_back.add(place->second, group.came_back ? 1 : 0, group.players, group.followed);
        games.add(place->second, static_cast<double>(group.games), group.players, group.followed);
        if (group.tries <= 0) continue;
        win_rate.add(place->second, static_cast<double>(group.wins) / static_cast<double>(group.tries), group.players,
                     tests_level ? group.first_try_settled : group.followed);
    }
    std::vector<Measured> all =
        tests_level ? std::vector{win_rate, came_back, games} : std::vector{came_back, win_rate, games};

    for (const std::string& item : experiment.items()) {
        Measured& spent = all.emplace_back(Measured{v1::MEASURE_KIND_SPENT, item, none, none});
        for (const SpendingGroup& group : spending) {
            if (group.item == item && places.contains(group.arm))
                spent.add(places.at(group.arm), static_cast<double>(group.amount), group.players, group.followed);
        }
        // All others have spent none.
        for (std::size_t arm = 0; arm < places.size(); ++arm) {
            spent.settled[arm].players = games.settled[arm].players;
            spent.so_far[arm].players = games.so_far[arm].players;
        }
    }
    return all;
}

void write_measure(const v1::Experiment& experiment, const Measured& measured,
                   const std::vector<tuning::Difference>& differences, v1::Measure& out) {
    static_assert(int{v1::Comparison_MAX} == static_cast<int>(tuning::Comparison::lower));
    out.set_kind(measured.kind);
    out.set_item(measured.item);
    for (int place = 0; place < experiment.arms_size(); ++place) {
        v1::ArmMeasure& arm = *out.add_arms();
        arm.set_arm(experiment.arms(place).name());
        arm.set_players(static_cast<std::uint32_t>(measured.settled[place].players));
        arm.set_mean(measured.settled[place].mean());
        arm.set_mean_so_far(measured.so_far[place].mean());
        if (place == 0) continue;
        const tuning::Difference& difference = differences[place - 1];
        arm.mutable_difference()->set_value(difference.value);
        arm.mutable_difference()->set_low(difference.low);
        arm.mutable_difference()->set_high(difference.high);
        arm.mutable_difference()->set_comparison(static_cast<v1::Comparison>(difference.comparison));
    }
}

std::string tell_of_difference(const v1::Measure& measure, const v1::ArmMeasure& arm) {
    const v1::Difference& difference = arm.difference();
    const bool is_higher = difference.comparison() == v1::COMPARISON_HIGHER;
    const double least = is_higher ? difference.low() : -difference.high();
    const double most = is_higher ? difference.high() : -difference.low();
    const std::string& control = measure.arms(0).arm();
    if (measure.kind() == v1::MEASURE_KIND_WIN_RATE || measure.kind() == v1::MEASURE_KIND_CAME_BACK) {
        return fmt::format(R"(In "{}", the {} is {:.1f} to {:.1f} points {} than in "{}".)", arm.arm(),
                           measure.kind() == v1::MEASURE_KIND_WIN_RATE ? "win rate" : "share who came back",
                           100 * least, 100 * most, is_higher ? "higher" : "lower", control);
    }
    const bool of_games = measure.kind() == v1::MEASURE_KIND_GAMES;
    return fmt::format(R"(In "{}", a player {} {:.2f} to {:.2f} {} {} than in "{}".)", arm.arm(),
                       of_games ? "finishes" : "spends", least, most, is_higher ? "more" : "fewer",
                       of_games ? "games" : measure.item(), control);
}

void sum_report_up(v1::ExperimentReport& report) {
    const v1::Experiment& experiment = report.experiment();
    if (report.split_is_off()) {
        report.add_summary(
            "The split is off: the arms' players are further from their shares than chance explains. Something keeps "
            "players out of an arm, such as a level that older apps cannot show, so do not trust the differences.");
    }
    bool has_interval = false;
    report.set_too_early(true);
    for (const v1::Measure& measure : report.measures()) {
        for (const v1::ArmMeasure& arm : measure.arms()) {
            const v1::Comparison comparison = arm.difference().comparison();
            has_interval = has_interval || comparison == v1::COMPARISON_TOO_EARLY;
            if (comparison != v1::COMPARISON_HIGHER && comparison != v1::COMPARISON_LOWER) continue;
            report.set_too_early(false);
            report.add_summary(tell_of_difference(measure, arm));
        }
    }
    if (report.too_early()) {
        const std::string too_few = fmt::format(
            "each arm needs {} players {}", tuning::least_players_to_compare,
            experiment.level().empty() ? fmt::format("who have been followed for {} days", experiment.days())
                                       : "who have had their first try");
        report.add_summary(fmt::format("It {} too early to tell: {}.", experiment.has_ended() ? "ended" : "is",
                                       has_interval ? "every interval includes no difference" : too_few));
    }
    if (experiment.has_edited()) {
        report.add_summary(
            "An arm was edited, or the experiment was ended and resumed, after players had joined. The figures mix the "
            "times before and after.");
    }
}

}  // namespace

v1::ExperimentReport make_experiment_report(const v1::Experiment& experiment, std::span<const Group> groups,
                                            std::span<const SpendingGroup> spending) {
    v1::ExperimentReport report;
    *report.mutable_experiment() = experiment;
    std::vector<tuning::ArmSize> sizes;
    for (v1::Arm& arm : *report.mutable_experiment()->mutable_arms()) {
        tuning::ArmSize& size = sizes.emplace_back(tuning::ArmSize{arm.share()});
        for (const Group& group : groups) size.players += group.arm == arm.name() ? group.players : 0;
        arm.set_players(static_cast<std::uint32_t>(size.players));
    }
    report.set_split_is_off(tuning::split_is_off(sizes));

    const std::vector<Measured> all = measure_arms(experiment, groups, spending);
    std::vector<std::vector<Sample>> settled(all.size());
    std::ranges::transform(all, settled.begin(), &Measured::settled);
    const auto differences = tuning::compare_arms(settled);
    for (std::size_t i = 0; i < all.size(); ++i) {
        const auto has_any = [](const Sample& sample) { return sample.sum != 0; };
        if (all[i].item.empty() || std::ranges::any_of(all[i].so_far, has_any))
            write_measure(experiment, all[i], differences[i], *report.add_measures());
    }
    sum_report_up(report);
    return report;
}

}  // namespace match3::server::admin_api
