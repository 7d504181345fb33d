#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "match3/toml_file/file_problem.hpp"

namespace match3::tools {

/// The files that some paths name, with those anywhere under a folder, one at a time.
class FileWalk {
public:
    /// With an `extension`, a folder gives only such files. Throws if a path does not exist.
    explicit FileWalk(std::span<const std::string> paths, std::string_view extension = {})
        : paths_(paths), extension_(extension) {
        for (const std::string& path : paths) {
            if (!std::filesystem::exists(path)) throw UnreadableFile(path, "no such file or folder");
        }
    }

    std::optional<std::string> next() {
        for (;;) {
            while (folder_ != std::filesystem::recursive_directory_iterator()) {
                const std::filesystem::directory_entry entry = *folder_;
                ++folder_;
                std::error_code ignored;
                if (!entry.is_directory(ignored) && entry.path().string().ends_with(extension_)) return entry.path();
            }
            if (paths_.empty()) return std::nullopt;
            const std::string& path = paths_.front();
            paths_ = paths_.subspan(1);
            if (!std::filesystem::is_directory(path)) return path;
            folder_ = std::filesystem::recursive_directory_iterator(path);
        }
    }

private:
    std::span<const std::string> paths_;
    std::string_view extension_;
    std::filesystem::recursive_directory_iterator folder_;
};

}  // namespace match3::tools
