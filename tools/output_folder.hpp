#pragma once

// Writing a set of files into a folder that may hold somebody's work.

#include <filesystem>
#include <vector>

#include "server/messages/file_list.hpp"

namespace match3::tools {

/// The paths at which the folder has something else than these files.
[[nodiscard]] std::vector<std::string> files_in_the_way(const std::filesystem::path& folder,
                                                        const server::Files& files);

/// It makes the folders that it needs, and deletes nothing. Each file gets its name only once it is whole, and the one
/// named `last` comes after the others. Throws `std::runtime_error`.
void write_files(const std::filesystem::path& folder, const server::Files& files, std::string_view last);

/// "a, b, c and 7 more".
[[nodiscard]] std::string first_few(const std::vector<std::string>& paths);

}  // namespace match3::tools
