#pragma once

#include "server/api/game_loader.hpp"
#include "server/app/level_loader.hpp"
#include "server/app/storage.hpp"

namespace match3::server {

/// Makes what a node serves of a game, as the settings say.
class GameSources {
public:
    /// Reads the page's files, which stay as they are from then on. Throws `FileProblem`.
    explicit GameSources(const Settings& settings);

    /// As the client's build or `--web` has them, without any game's.
    [[nodiscard]] const PackedFiles& page() const { return page_; }

    /// Of published files, or with none of the node's own. Throws `FileProblem`.
    [[nodiscard]] LoadedGame make(const Files* published) const;

    /// Both this and the storage must outlive the loader.
    [[nodiscard]] GameLoader::Sources for_loader(const Storage& storage) const;

private:
    LevelLoader levels_;
    PackedFiles page_;
    bool follows_published_;
};

}  // namespace match3::server
