#pragma once

#include <string>

#include "server/api/services.hpp"
#include "server/app/settings.hpp"
#include "server/app/storage.hpp"

namespace match3::server {

/// The one in the settings, or else a random one that is kept in the data folder. Where nodes share a database, it gets
/// only the hash of such a one, for the others to know it by. A token in the settings ends all of those.
/// `shared` is null for the embedded database.
[[nodiscard]] std::string establish_admin_token(const Settings& settings, const DataFolder& data, Database* shared,
                                                const Services& services);

/// Throws if the settings give a token that a backup of the database would give away.
void check_admin_token(const Settings& settings, const Storage& storage);

}  // namespace match3::server
