#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

#include "tools/report.hpp"

namespace match3::tools {

/// Throws if the `flag`'s file is the one that the command reads as `input`, by any name or link.
inline void refuse_to_overwrite(const std::string& flag, const std::string& output, const std::string& input) {
    std::error_code missing;
    if (!std::filesystem::equivalent(output, input, missing)) return;
    throw std::runtime_error(flag + " would overwrite " + printable(input) + ", which this command reads");
}

}  // namespace match3::tools
