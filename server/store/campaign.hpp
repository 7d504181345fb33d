#pragma once

// The order of the campaign, and what it used to be.

#include "server/db/database.hpp"

namespace match3::server::campaign {

/// A win on `previous`, and as many stars as the gate asks for, unlock `level`. The first level's `previous` is empty.
struct Link {
    std::string previous;
    std::string level;
    std::uint32_t gate = 0;
};

/// In the order of play, and locked until the transaction ends. Nothing if none has been stored yet.
std::optional<std::vector<Link>> links(Database& db);
void set_links(Database& db, const std::vector<Link>& links);
void add_former_link(Database& db, const Link& link, std::int64_t until_ms);

}  // namespace match3::server::campaign
