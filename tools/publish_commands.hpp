#pragma once

// The commands that take a game's folder to its players, as those of commands.hpp.

#include "tools/commands.hpp"

namespace match3::tools {

struct AdminVersionOptions {
    enum class Action : std::uint8_t { publish, pull, list, roll_back, unpublish };

    /// The port, the token, and who decides and why.
    const AdminOptions* access = nullptr;
    Action action = Action::list;
    std::string folder;
    /// 0 if it was not given.
    std::uint32_t version = 0;
    bool force = false;
};
int admin_versions(const AdminVersionOptions& options, bool json);

/// A text that is empty was not given.
struct ExportWebOptions {
    std::string out;
    std::string server;
    std::string link_url;
    std::string game;
    bool force = false;
};
int export_web(const ExportWebOptions& options, bool json);

}  // namespace match3::tools
