// Checks `level rate --like` and the what-if estimates against simulated players of a kind that neither knows.
//
//     match3-prediction-check [SEED [STEP]]
//
// It takes every STEP-th level of the built-in campaign. Both are 2 by default.
//
// These players are those of tools/evaluation, who have no code in common with the bots' choice of a swap. Each has a
// skill of their own, some follow hints or have hammers, and all try again after a loss. Tune the fit with seed 1,
// which also has other levels, and report seed 2.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "match3/level_file/move_limit.hpp"
#include "server/tuning/move_limits.hpp"
#include "tests/unit/tuning/recorded_game.hpp"
#include "tools/evaluation/habits.hpp"
#include "tools/rating/likeness.hpp"

namespace match3::tools {
namespace {

constexpr double aimed_error = 0.05;
constexpr int players_per_level = 250;
constexpr int most_tries = 5;
constexpr double has_hammers = 0.3;
constexpr std::size_t levels_between_what_ifs = 8;
constexpr int games_per_what_if = 600;
constexpr int moves_changed = 5;

struct Crowd {
    const char* name;
    /// How often its players find the best swap.
    double least_skill;
    double most_skill;
};
constexpr Crowd crowds[] = {{"casual", 0.05, 0.45}, {"mixed", 0.1, 0.9}, {"keen", 0.6, 0.95}};

struct Person {
    Person(const Crowd& crowd, Dice& dice)
        : habits(honest_habits(dice.between(crowd.least_skill, crowd.most_skill), dice)) {
        terms.boosters.emplace_back()[Booster::hammer] = dice.chance(has_hammers) ? 2 : 0;
    }

    RecordedGame play(const std::shared_ptr<const Level>& level, Dice& dice) const {
        RecordedGame recorded(level, dice.bits(), terms);
        const Game& game = recorded.game();
        while (!game.ending()) {
            Input input{0, game.time(), Action::resign};
            if (!game.offer() && game.standing(0).moves < max_trial_moves) {
                const Play chosen = choose_play(habits, game, 0, {}, dice);
                input = {0, std::max(game.time(), game.standing(0).settled) + chosen.thought, chosen.what};
            }
            if (const auto end = game.deadline(); end && input.time >= *end) input = {0, *end, Action::time_passed};
            // A hammer may find nothing to hit.
            MATCH3_CHECK(recorded.play(input) || std::holds_alternative<Boost>(input.what));
        }
        return recorded;
    }

    Habits habits;
    Terms terms;
};

void add_players(const LevelFile& file, const Crowd& crowd, Dice& dice, PlayedLevel& level) {
    for (int player = 0; player < players_per_level; ++player) {
        const Person person(crowd, dice);
        bool won = false;
        for (int tries = 0; tries < most_tries && !won; ++tries, ++level.games)
            won = person.play(file.level, dice).won();
        level.wins += won ? 1 : 0;
    }
}

struct Errors {
    double total = 0;
    double worst = 0;
    int count = 0;

    void add(double error) {
        total += std::abs(error);
        worst = std::max(worst, std::abs(error));
        ++count;
    }
    [[nodiscard]] double mean() const { return total / count; }
    [[nodiscard]] std::string text() const { return fmt::format("{:.1f} (worst {:.1f})", 100 * mean(), 100 * worst); }
};

/// Each half of the levels is predicted from a fit to the other half. Returns whether the aim is met.
bool check_predictions(const std::vector<LevelFile>& files, const std::vector<SkillRates>& bots, const Crowd& crowd,
                       Dice& dice) {
    std::array<std::vector<PlayedLevel>, 2> halves;
    for (std::size_t i = 0; i < files.size(); ++i)
        add_players(files[i], crowd, dice, halves[i % 2].emplace_back(PlayedLevel{bots[i]}));
    const auto greedy = static_cast<std::size_t>(std::ranges::find(tried_skills, 100) - tried_skills.begin());
    Errors fitted;
    Errors unfitted;
    for (std::size_t half = 0; half < halves.size(); ++half) {
        const Likeness likeness = fit_likeness(halves[1 - half]);
        for (const PlayedLevel& level : halves[half]) {
            const double seen = static_cast<double>(level.wins) / level.games;
            fitted.add(likeness.players_win_rate(level.bots[likeness.rung]) - seen);
            unfitted.add(level.bots[greedy] - seen);
        }
    }
    fmt::print("{} players, {} held-out levels: the prediction is off by {} points, and greedy's rate by {}\n",
               crowd.name, fitted.count, fitted.text(), unfitted.text());
    return fitted.mean() < aimed_error;
}

/// The truth is how other players of the crowd do when the level really has that limit.
bool check_what_if(const std::vector<LevelFile>& files, const Crowd& crowd, Dice& dice) {
    std::array<Errors, 2> errors;
    for (std::size_t i = levels_between_what_ifs / 2; i < files.size(); i += levels_between_what_ifs) {
        const auto& level = files[i].level;
        const std::uint32_t limit = level->spec().moves;
        if (limit <= moves_changed) continue;
        std::vector<std::string> replays(games_per_what_if);
        for (std::string& replay : replays) replay = Person(crowd, dice).play(level, dice).replay();
        server::tuning::MoveLimitStudy study(level, std::move(replays), true);
        while (study.work()) continue;
        for (const std::uint32_t moves : {limit - moves_changed, limit + moves_changed}) {
            const auto changed = with_move_limit(*level, moves);
            int wins = 0;
            for (int game = 0; game < games_per_what_if; ++game)
                wins += Person(crowd, dice).play(changed, dice).won() ? 1 : 0;
            errors[moves > limit ? 1 : 0].add(study.win_rate_with(moves).value -
                                              static_cast<double>(wins) / games_per_what_if);
        }
    }
    fmt::print("{} players, {} levels: the estimate is off by {} points for {} moves fewer, and {} for as many more\n",
               crowd.name, errors[0].count, errors[0].text(), moves_changed, errors[1].text());
    return errors[0].mean() < aimed_error && errors[1].mean() < aimed_error;
}

bool check_all(unsigned long seed, std::size_t step) {
    std::vector<LevelFile> files;
    std::size_t place = 0;
    for (LevelFile& file : load_levels()) {
        if (file.in_campaign && ++place % step == seed % step) files.push_back(std::move(file));
    }
    std::vector<SkillRates> bots(files.size());
    std::ranges::transform(files, bots.begin(), [](const LevelFile& file) { return rate_skills(file); });
    std::seed_seq sequence{seed};
    Dice dice(sequence);
    bool met = true;
    for (const Crowd& crowd : crowds) met = check_predictions(files, bots, crowd, dice) && met;
    return check_what_if(files, crowds[1], dice) && met;
}

}  // namespace
}  // namespace match3::tools

int main(int argc, char** argv) {
    try {
        const auto given = [&](int place) { return argc > place ? std::stoul(argv[place]) : 2; };
        if (given(2) >= 1 && given(2) <= 8) return match3::tools::check_all(given(1), given(2)) ? 0 : 1;
    } catch (const std::exception& failure) {
        std::fprintf(stderr, "%s\n", failure.what());
    }
    std::fputs("usage: match3-prediction-check [SEED [STEP]], with a step from 1 to 8\n", stderr);
    return 2;
}
