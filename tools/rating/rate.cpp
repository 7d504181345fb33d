#include <algorithm>
#include <atomic>
#include <ctime>
#include <thread>

#include "match3/level_file/move_limit.hpp"
#include "tools/rating/rating.hpp"

namespace match3::tools {

std::vector<Trial> play_trials(const LevelFile& file, Bot bot, int games, const TrialOptions& options,
                               const std::function<void(int)>& progress) {
    std::vector<Trial> trials(games);
    std::atomic<int> next = 0;
    const auto work = [&](bool reports) {
        // A count of owners of its own, which every move changes, keeps the cores out of each other's cache lines.
        const std::shared_ptr<const Level> level(file.level.get(), [](const Level*) {});
        for (int i = next++; i < games; i = next++) {
            trials[i] = play_trial(level, bot, i + 1, options);
            if (reports) progress(i + 1);
        }
    };
    std::vector<std::jthread> others;
    while (others.size() + 1 < std::min<std::size_t>(std::thread::hardware_concurrency(), games)) {
        others.emplace_back(work, false);
    }
    work(progress != nullptr);
    others.clear();
    return trials;
}

namespace {

/// Roughly how long a bot takes, for a progress bar that runs evenly.
double effort(Bot bot) {
    return std::array{1.0, 10.0, 70.0}[static_cast<int>(bot)];
}

Rating play_level(const LevelFile& file, std::span<const Bot> bots, int games, const TrialOptions& options,
                  const std::function<void(double)>& progress) {
    double total = 0;
    for (const Bot bot : bots) total += effort(bot);
    Rating rating{file, {}};
    double done = 0;
    for (const Bot bot : bots) {
        const std::clock_t start = std::clock();
        const std::vector<Trial> trials = play_trials(
            file, bot, games, options, [&](int played) { progress((done + effort(bot) * played / games) / total); });
        const double seconds = static_cast<double>(std::max<std::clock_t>(std::clock() - start, 1)) / CLOCKS_PER_SEC;
        rating.results.emplace_back(bot, trials, seconds);
        done += effort(bot);
    }
    return rating;
}

}  // namespace

Rating rate(const LevelFile& file, std::span<const Bot> bots, int games, const std::function<void(double)>& progress,
            const TrialOptions& options) {
    constexpr std::array bots_for_stars{Bot::greedy, Bot::planner};
    const bool gives_stars =
        std::ranges::all_of(bots_for_stars, [&](Bot bot) { return std::ranges::count(bots, bot) != 0; });
    const double first_part = gives_stars ? 0.5 : 1;
    const auto report = [&](double share) {
        if (progress) progress(share);
    };
    Rating rating = play_level(file, bots, games, options, [&](double share) { report(share * first_part); });
    rating.suggested_stars = rating.stars_for_own_moves();
    if (!gives_stars || !rating.suggests_other_moves()) return rating;

    // The limit decides which games are won, their bonus, and how the planner plays, so the scores must be measured
    // anew.
    LevelFile limited = file;
    limited.level = with_move_limit(*file.level, *rating.suggested_moves());
    rating.suggested_stars = play_level(limited, bots_for_stars, games, options, [&](double share) {
                                 report(first_part + share * (1 - first_part));
                             }).stars_for_own_moves();
    return rating;
}

}  // namespace match3::tools
