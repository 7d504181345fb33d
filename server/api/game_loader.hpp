#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "server/api/site/site.hpp"
#include "server/services/catalog.hpp"
#include "server/services/publishing.hpp"

namespace match3::server {

/// A game as a node serves it.
struct LoadedGame {
    Catalog catalog;
    std::shared_ptr<const Site> site;
    VersionId version;
};

/// Loads the published version that is current, or else the node's own game. It is slow, so it has one thread of its
/// own. All throws `std::runtime_error`: a `FileProblem` for a mistake in a game.
class GameLoader {
public:
    struct Sources {
        /// Makes a game of published files, or with none of the node's own, and adds what the settings do.
        std::function<LoadedGame(const Files*)> make;
        /// Throws if `match3 check` would refuse them. Returns the number of levels.
        std::function<std::size_t(const Files&)> check;
        /// Gives a connection for reading. Loads are too rare to keep one. Null if there is no database yet.
        std::function<std::shared_ptr<Database>()> connect;
        /// Without it, the node serves its own game whatever is published.
        bool follows_published = true;
        /// The files of the node's own game, which the editor starts from while no version is current.
        std::function<Files()> own_files;
    };

    explicit GameLoader(Sources sources) : sources_(std::move(sources)) {}

    [[nodiscard]] bool follows_published() const { return sources_.follows_published; }
    [[nodiscard]] LoadedGame load();
    /// Nothing if the node's own game is the one to serve.
    [[nodiscard]] std::optional<LoadedGame> load_published();

    /// The number of the current version, and its files. With none, 0 and the node's own.
    [[nodiscard]] std::pair<std::uint32_t, Files> current_files();
    /// The parts that the database lacks, in groups that are each small enough for one commit.
    [[nodiscard]] std::vector<std::map<Hash, std::string>> missing_parts(const CutFiles& cut) const;

    // Each of these works a change out, and makes sure that this node could serve what comes of it.

    [[nodiscard]] VersionChange plan_publishing(const std::vector<Hash>& file_list, const ActionNote& note);
    /// To none if the number is 0. Nothing if there is no such version.
    [[nodiscard]] std::optional<VersionChange> plan_return(std::uint32_t number, const ActionNote& note);

    [[nodiscard]] UnusedParts unused_parts(std::int64_t utc_ms) const;

private:
    const Files& fetch(Database& db, const VersionId& version);
    LoadedGame make(Database& db, const VersionId& version);

    Sources sources_;
    /// The files of the last version that was fetched. The next will have few others.
    ListedFiles at_hand_;
    std::optional<std::vector<Hash>> list_at_hand_;
    /// Made for a plan, and so likely to be the next to load.
    std::optional<LoadedGame> planned_;
};

}  // namespace match3::server
