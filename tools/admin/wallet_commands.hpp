#pragma once

// The commands for players' wallets, as those of commands.hpp.

#include <vector>

#include "tools/commands.hpp"

namespace match3::tools {

struct AdminWalletOptions {
    enum class Action : std::uint8_t { show, ledger, grant, refund };

    /// The port and the token, and also the player, the key, the reason and the page.
    const AdminOptions* access = nullptr;
    Action action = Action::show;
    /// Each as "coins=100".
    std::vector<std::string> items;
};
int admin_wallet(const AdminWalletOptions& options, bool json);

}  // namespace match3::tools
