#pragma once

#include <filesystem>
#include <string>

namespace match3::tools {

/// Throws if the `flag`'s file is the one that the command reads as `input`, by any name or link.
void refuse_to_overwrite(const std::string& flag, const std::string& output, const std::string& input);

/// Whenever this is cut short, the file is whole: the old one or the new. It keeps its permissions.
void replace_file(const std::filesystem::path& path, const std::string& bytes);

}  // namespace match3::tools
