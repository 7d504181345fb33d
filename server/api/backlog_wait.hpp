#pragma once

#include "server/api/call.hpp"

namespace match3::server {

/// Holds a write's success back until the backlog that it may have left is worked off, so that whoever gets the answer
/// finds all of it done. `subject` gives the id of the player, or of the game whose players are meant.
[[nodiscard]] Answer after_backlog(const Services& services, Answer answer,
                                   std::function<Bytes<16>(const Caller&)> subject);

}  // namespace match3::server
