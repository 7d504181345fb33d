#include "tools/level_like.hpp"

#include <fmt/format.h>

#include "match3/replay/record.hpp"
#include "match3/v1/tuning.pb.h"
#include "tools/admin/admin_client.hpp"
#include "tools/report.hpp"

namespace match3::tools {

FittedPlayers fit_to_server(const LevelRateOptions& options) {
    v1::ListLevelResultsResponse results;
    AdminClient({.url = options.like, .token = options.token, .token_file = options.token_file, .data = options.data})
        .ask(results, "GET", "level-results");

    std::vector<std::pair<LevelFile, const v1::LevelResult*>> usable;
    for (const v1::LevelResult& result : results.levels()) {
        // A later release may have rules that this one lacks.
        const auto level = decode_level(result.rules());
        if (level && result.games() >= least_games_to_fit && result.wins() <= result.games())
            usable.emplace_back(LevelFile{result.level(), *level}, &result);
    }
    if (usable.size() < least_levels_to_fit) {
        throw std::runtime_error(fmt::format(
            "--like needs {} campaign levels with {} games each since their last edit, and the server has {}",
            least_levels_to_fit, least_games_to_fit, usable.size()));
    }

    FittedPlayers fitted;
    std::vector<PlayedLevel> played;
    ProgressBar bar("Fitting");
    for (const auto& [file, result] : usable) {
        played.push_back({rate_skills(file), result->games(), result->wins()});
        fitted.games += result->games();
        bar.show(static_cast<double>(played.size()), static_cast<double>(usable.size()));
    }
    fitted.likeness = fit_likeness(played);
    fitted.levels = played.size();
    fitted.error = error_when_left_out(played);
    return fitted;
}

double FittedPlayers::predict(const LevelFile& file, int bot_games) const {
    return likeness.players_win_rate(skilled_win_rate(file, likeness.skill(), bot_games));
}

std::string FittedPlayers::json() const {
    return fmt::format(R"({{"levels":{},"games":{},"skill":{:.2f},"mean_error":{:.4f}}})", levels, games,
                       likeness.skill() / 100.0, error);
}

std::string FittedPlayers::explanation() const {
    return fmt::format(
        "That is an estimate, from {} games on {} of the server's levels. Its players are most like a bot of\n"
        "skill {:.2f}, where random has 0, greedy 1 and the planner 2. Each of those levels, when predicted from\n"
        "the others, was missed by {:.1f} points on average. The method has been checked only on simulated players.\n",
        games, levels, likeness.skill() / 100.0, 100 * error);
}

}  // namespace match3::tools
