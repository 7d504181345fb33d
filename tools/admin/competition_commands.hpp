#pragma once

// The commands for tournaments, leagues and seasons, as those of commands.hpp.

#include "tools/commands.hpp"

namespace match3::tools {

/// A text that is empty was not given.
struct AdminCompetitionOptions {
    /// From `end_now` on, they change something.
    enum class Action : std::uint8_t { list, standings, results, held, end_now, cancel, release, withhold };

    /// The port and the token.
    const AdminOptions* access = nullptr;
    Action action = Action::list;
    std::string id;
    std::string player;
    std::string cursor;
    std::string reason;
};
int admin_competitions(const AdminCompetitionOptions& options, bool json);

}  // namespace match3::tools
