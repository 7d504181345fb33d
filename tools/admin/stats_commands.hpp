#pragma once

// The commands of `match3 admin` for statistics. They return and throw as those of commands.hpp do.

#include <string>

#include "tools/commands.hpp"

namespace match3::tools {

/// A text that is empty was not given.
struct AdminStatsOptions {
    const AdminOptions* access = nullptr;
    std::string level;
    std::string version;
    bool csv = false;
    int days = 14;
    std::string from;
    std::string until;
    std::string folder;
};
int admin_level_stats(const AdminStatsOptions& options, bool json);
int admin_daily_stats(const AdminStatsOptions& options, bool json);
int admin_export_games(const AdminStatsOptions& options, bool json);

}  // namespace match3::tools
