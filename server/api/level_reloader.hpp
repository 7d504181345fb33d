#pragma once

#include <functional>
#include <string>
#include <vector>

#include "server/api/game_loader.hpp"
#include "server/node/node.hpp"

namespace match3::server {

/// Loads the game again while play goes on, and has the node serve it only if all of it is sound.
class LevelReloader {
public:
    /// Each list holds ids.
    struct Changes {
        std::vector<std::string> added;
        std::vector<std::string> changed;
        std::vector<std::string> removed;
    };
    /// The error is "FILE:LINE: CAUSE".
    using Done = std::function<void(const Result<Changes, std::string>&)>;
    /// Runs `work` on another thread, and then `done` on the node's.
    using Aside = std::function<void(std::function<void()> work, std::function<void()> done)>;

    /// `first` is the game whose catalog the node has. The loader must outlive this, and is used only aside.
    LevelReloader(Node& node, LoadedGame first, GameLoader& loader, Aside aside);

    [[nodiscard]] const LoadedGame& served() const { return served_; }

    /// Sees the files and the database as they are now or later. Callers that come during one reading share the next.
    void reload(Done done = {});
    /// Of the last reload; empty if that succeeded.
    [[nodiscard]] const std::string& problem() const { return problem_; }

    /// Looks whether another node has changed the current version, if that is due. There is no notice of that to miss,
    /// whether the node was frozen, cut off, or its database was restored.
    void watch(Time now, const std::function<void(Job)>& query);
    /// Calls `done` once the next look, and any reload that comes of it, are over.
    void catch_up(Done done);

    /// Runs `work` on the loader's thread, and then `done` on the node's.
    void with_loader(std::function<void(GameLoader&)> work, std::function<void()> done);

    /// Whether players are told of it. That is for a designer's own server, since it quotes the file.
    bool problem_is_public = false;

private:
    struct Reading;

    [[nodiscard]] bool can_watch() const;
    void heed(const VersionId& current, Time now, const std::vector<Done>& waiters);
    void start_reading();
    Result<Changes, std::string> take(Reading& reading);

    Node& node_;
    LoadedGame served_;
    GameLoader& loader_;
    Aside aside_;
    std::vector<Done> answered_next_;
    std::vector<Done> waiting_;
    bool reading_ = false;
    std::string problem_;
    std::vector<Done> waiting_for_look_;
    /// `never` while it is looking.
    Time next_look_{};
    /// The version that it last set out to load, and when it may do so again.
    VersionId tried_;
    Time next_try_{};
};

}  // namespace match3::server
