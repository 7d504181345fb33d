#pragma once

// The commands for staff's accounts, API keys and the log of changes, as those of commands.hpp.

#include <optional>
#include <vector>

#include "tools/commands.hpp"

namespace match3::tools {

/// A text that is empty was not given.
struct AdminStaffOptions {
    enum class Action : std::uint8_t {
        list,
        add,
        change,
        remove,
        sign_in,
        sign_out,
        who_am_i,
        password,
        list_keys,
        add_key,
        revoke_key,
        changes,
    };

    /// The port and the token.
    const AdminOptions* access = nullptr;
    Action action = Action::list;
    /// A login, or a key's name.
    std::string name;
    std::vector<std::string> roles;
    std::vector<std::string> scopes;
    std::string password_file;
    bool new_password = false;
    bool no_password = false;
    std::string provider;
    std::optional<std::string> subject;
    std::string actor;
    std::string about;
    bool routine = false;
    std::string before;
};
int admin_staff(const AdminStaffOptions& options, bool json);

}  // namespace match3::tools
