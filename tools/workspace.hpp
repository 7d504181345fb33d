#pragma once

// The files on disk that `match3 level edit` was asked to open.

#include <filesystem>
#include <string>

#include "server/messages/source_files.hpp"

namespace match3::tools {

class Workspace {
public:
    /// A level in a game's folder opens the whole game. Throws `std::runtime_error` for a path that is of no use.
    explicit Workspace(const std::string& path);

    /// The game's folder, or empty if the levels are in none.
    [[nodiscard]] std::string game() const { return is_game_ ? root_.string() : ""; }
    /// The level that was named, as the list has its path. Empty if a folder was.
    [[nodiscard]] const std::string& named_level() const { return named_level_; }

    /// The named level is there even if its file is not.
    [[nodiscard]] v1::ListSourceFilesResponse list() const;
    /// Writes nothing if it throws `server::SourceChanged`, or `std::invalid_argument` for a path or a size.
    void save(const v1::SaveSourceFilesRequest& request) const;

private:
    [[nodiscard]] bool is_one_file() const { return !is_game_ && !named_level_.empty(); }
    [[nodiscard]] std::filesystem::path place_of(const std::string& path) const;

    std::filesystem::path root_;
    std::string named_level_;
    bool is_game_ = false;
};

}  // namespace match3::tools
