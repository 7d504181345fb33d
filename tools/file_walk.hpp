#pragma once

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "match3/toml_file/file_problem.hpp"

namespace match3::tools {

/// The files that some paths name, with those anywhere under a folder, one at a time. A link inside a folder is not
/// followed to another folder, so that no loop can form.
class FileWalk {
public:
    /// With an `extension`, a folder gives only the files that a server would take from it: those that have it in any
    /// letter case, and are neither hidden nor in a hidden folder. Throws if a path does not exist.
    explicit FileWalk(std::span<const std::string> paths, std::string_view extension = {})
        : paths_(paths), extension_(extension) {
        for (const std::string& path : paths) {
            std::error_code ignored;
            if (std::filesystem::symlink_status(path, ignored).type() == std::filesystem::file_type::not_found) {
                throw UnreadableFile(path, "no such file or folder");
            }
        }
    }

    /// Throws `UnreadableFile` for a folder that cannot be listed, and may then be called again.
    std::optional<std::string> next() {
        while (!folders_.empty() || !paths_.empty()) {
            std::error_code error;
            if (folders_.empty()) {
                const std::string& path = paths_.front();
                paths_ = paths_.subspan(1);
                if (!std::filesystem::is_directory(path, error)) return path;
                enter(path);
            } else if (folders_.back() == std::filesystem::directory_iterator()) {
                folders_.pop_back();
            } else {
                const std::filesystem::directory_entry entry = *folders_.back();
                if (folders_.back().increment(error); error) {
                    folders_.pop_back();
                    fail(entry.path().parent_path(), error);
                }
                if (!entry.is_directory(error)) {
                    if (is_wanted(entry.path())) return entry.path();
                } else if (!entry.is_symlink(error) && (extension_.empty() || !is_hidden(entry.path()))) {
                    enter(entry.path());
                }
            }
        }
        return std::nullopt;
    }

private:
    [[noreturn]] static void fail(const std::string& folder, std::error_code error) {
        throw UnreadableFile(folder, "the folder cannot be listed: " + error.message());
    }

    static bool is_hidden(const std::filesystem::path& path) { return path.filename().native().starts_with('.'); }

    [[nodiscard]] bool is_wanted(const std::filesystem::path& path) const {
        if (extension_.empty()) return true;
        const auto lower = [](unsigned char c) { return std::tolower(c); };
        return !is_hidden(path) && std::ranges::equal(path.extension().native(), extension_, {}, lower);
    }

    void enter(const std::string& folder) {
        std::error_code error;
        folders_.emplace_back(folder, error);
        if (error) fail(folder, error);
    }

    std::span<const std::string> paths_;
    std::string_view extension_;
    /// From the outermost in.
    std::vector<std::filesystem::directory_iterator> folders_;
};

}  // namespace match3::tools
