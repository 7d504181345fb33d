#pragma once

#include <string>
#include <string_view>

namespace match3 {

/// A token or a URL, without what editors and `echo` put around it. Throws as `read_file` does.
[[nodiscard]] std::string read_secret(const std::string& path);

/// For an error that may quote a database's address which was typed in the wrong place.
[[nodiscard]] std::string without_passwords(std::string_view message);

}  // namespace match3
