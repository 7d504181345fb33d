#pragma once

// The commands for experiments and estimates, as those of commands.hpp.

#include "tools/commands.hpp"

namespace match3::tools {

/// A text that is empty was not given.
struct AdminTuningOptions {
    enum class Action : std::uint8_t { list, report, arms, what_if };

    /// The port, the token, and for `arms`, the player.
    const AdminOptions* access = nullptr;
    Action action = Action::list;
    /// An experiment's, or a level's id.
    std::string name;
    std::string version;
    /// 0: every limit.
    std::uint32_t moves = 0;
};
int admin_tuning(const AdminTuningOptions& options, bool json);

}  // namespace match3::tools
