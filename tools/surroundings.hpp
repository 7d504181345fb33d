#pragma once

// Where a server on this machine would find its database and its settings.

#include <string>

namespace match3::tools {

inline constexpr const char* packaged_data_folder = "/var/lib/match3";

/// Empty if it is not set.
[[nodiscard]] std::string variable(const char* name);
/// In `data`, or else in MATCH3_DATA, ./data or /var/lib/match3. It may not exist.
[[nodiscard]] std::string embedded_database_path(const std::string& data);
/// Throws `server::StorageError` unless the path is a file's.
void require_file(const std::string& path);
/// From MATCH3_DATABASE, or from the file that MATCH3_DATABASE_FILE names. Empty if neither is set.
[[nodiscard]] std::string database_url_from_variables();

}  // namespace match3::tools
