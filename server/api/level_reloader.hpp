#pragma once

#include <functional>
#include <string>
#include <vector>

#include "server/node/node.hpp"

namespace match3::server {

/// Reads the levels again while play goes on, and gives them to the node only if every one is sound.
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

    /// `read` throws `std::runtime_error`.
    LevelReloader(Node& node, std::function<Catalog()> read, Aside aside)
        : node_(node), read_(std::move(read)), aside_(std::move(aside)) {
        node_.on_levels_notice([this] { reload(); });
    }

    /// Sees the files as they are now or later. Callers that come during one reading share the next.
    void reload(Done done = {});
    /// Of the last reload; empty if that succeeded.
    [[nodiscard]] const std::string& problem() const { return problem_; }

    /// Whether players are told of it. That is for a designer's own server, since it quotes the file.
    bool problem_is_public = false;

private:
    void start_reading();
    Result<Changes, std::string> take(const Result<Catalog, std::string>& read);

    Node& node_;
    std::function<Catalog()> read_;
    Aside aside_;
    std::vector<Done> served_;
    std::vector<Done> waiting_;
    bool reading_ = false;
    std::string problem_;
};

}  // namespace match3::server
