#pragma once

#include "match3/game_folder/game_folder.hpp"
#include "server/app/settings.hpp"

namespace match3::server {

/// Reads the game for a start and for each reload, so that a reload takes only what the next start will. It adds what
/// the settings do. Each function throws the `FileProblem` for which a game is refused.
class LevelLoader {
public:
    explicit LevelLoader(const Settings& settings);

    [[nodiscard]] CheckedGame check() const;
    /// As they are on disk now, or built in, with nothing added.
    [[nodiscard]] GameFiles files() const;
    /// These two log what else is wrong.
    [[nodiscard]] GameFolder load() const;
    /// Of files that are not on disk. `label` stands before their paths in the log.
    [[nodiscard]] GameFolder load(GameFiles files, const std::string& label) const;

private:
    std::string folder_;
    GameOptions options_;
};

}  // namespace match3::server
