#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace match3::server {

/// The type of the network file system that holds this path, or would once it is made, as in "nfs4". Nothing for a
/// local one.
[[nodiscard]] std::optional<std::string> network_file_system_of(const std::filesystem::path& path);

}  // namespace match3::server
