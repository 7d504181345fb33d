#pragma once

#include <string>
#include <vector>

namespace match3::server::stats {

/// One line as RFC 4180 has it, but for ending in a line feed alone. Text that a spreadsheet would run as a formula
/// gets an apostrophe before it.
[[nodiscard]] std::string csv_line(const std::vector<std::string>& fields);

}  // namespace match3::server::stats
