#pragma once

#include <map>
#include <string>

#include "tools/player/transport.hpp"

namespace match3::server {

/// A backend's reader of the feed, which counts what it is told of each game.
class FeedReader {
public:
    struct Told {
        int endings = 0;
        std::uint32_t score = 0;
        std::uint32_t offers = 0;
    };

    explicit FeedReader(tools::Transport& transport) : transport_(transport) {}

    /// Asks for the next page, unless it is waiting for one.
    void poll();

    /// By the game's id.
    std::map<std::string, Told> games;

private:
    tools::Transport& transport_;
    std::string cursor_;
    bool waiting_ = false;
};

}  // namespace match3::server
