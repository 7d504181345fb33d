#pragma once

#include "match3/level_file/level_check.hpp"
#include "server/app/settings.hpp"

namespace match3::server {

/// Reads the levels for a start and for each reload, so that a reload takes only what the next start will.
class LevelLoader {
public:
    /// Themes are served as they were at the start, so their names are read only here. Throws `FileProblem`.
    explicit LevelLoader(const Settings& settings);

    /// Throws the `FileProblem` of a level that is refused.
    [[nodiscard]] CheckedLevels check() const;
    /// Likewise, and logs what else is wrong.
    [[nodiscard]] std::vector<LevelFile> load() const;

private:
    std::string folder_;
    LevelSettings settings_;
};

}  // namespace match3::server
