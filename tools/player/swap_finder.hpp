#pragma once

#include <cstdint>
#include <optional>

#include "match3/client.h"

namespace match3::tools {

/// A legal swap or tap on the client's mirror, found as a person would where no hint is given. The search starts at a
/// cell that `whim` chooses.
[[nodiscard]] std::optional<match3_swap> find_swap(const match3_client& client, std::uint32_t whim);

}  // namespace match3::tools
