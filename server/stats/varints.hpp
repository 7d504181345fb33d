#pragma once

// How the statistics store a list of numbers that are mostly small.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace match3::server::stats {

[[nodiscard]] std::string to_varints(const std::vector<std::int64_t>& numbers);
/// As far as the bytes are whole.
[[nodiscard]] std::vector<std::int64_t> from_varints(std::string_view bytes);

}  // namespace match3::server::stats
