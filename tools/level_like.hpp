#pragma once

// `match3 level rate --like`: a bot that is fitted to a server's players.

#include "tools/level_commands.hpp"
#include "tools/rating/likeness.hpp"

namespace match3::tools {

struct FittedPlayers {
    Likeness likeness;
    /// What it rests on.
    std::size_t levels = 0;
    std::uint64_t games = 0;
    /// As `error_when_left_out` gives it.
    double error = 0;

    /// For a level that they have not played.
    [[nodiscard]] double predict(const LevelFile& file, int bot_games) const;
    /// As a JSON object.
    [[nodiscard]] std::string json() const;
    /// A few lines for a person.
    [[nodiscard]] std::string explanation() const;
};

/// Throws `std::runtime_error` if the server cannot be asked, or has too few games.
[[nodiscard]] FittedPlayers fit_to_server(const LevelRateOptions& options);

}  // namespace match3::tools
