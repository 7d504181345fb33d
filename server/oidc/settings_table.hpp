#pragma once

#include "match3/toml_file/toml_file.hpp"
#include "server/oidc/provider_settings.hpp"

namespace match3::server::oidc {

/// From the table `sign_in`, in the order of the file. Throws a `FileProblem`, also for a file of keys that is no good.
[[nodiscard]] std::vector<ProviderSettings> read_providers(const toml::node& sign_in);

}  // namespace match3::server::oidc
