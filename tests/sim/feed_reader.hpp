#pragma once

#include <map>
#include <string>
#include <vector>

#include "tests/sim/findings.hpp"
#include "tools/player/transport.hpp"

namespace match3::server {

/// A backend's reader of the feed, which counts what it is told of each game.
class FeedReader {
public:
    struct Told {
        int endings = 0;
        std::vector<std::uint32_t> scores;
        std::uint32_t offers = 0;
    };

    FeedReader(tools::Transport& transport, Findings& findings) : transport_(transport), findings_(findings) {}

    /// Asks for the next page, unless it is waiting for one.
    void poll();

    /// By the game's id.
    std::map<std::string, Told> games;
    /// Whether the last page was empty.
    bool at_end = false;

private:
    void read(const std::string& body);

    tools::Transport& transport_;
    Findings& findings_;
    std::string cursor_;
    bool waiting_ = false;
};

}  // namespace match3::server
