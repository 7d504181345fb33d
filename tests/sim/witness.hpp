#pragma once

#include <map>
#include <string>
#include <vector>

#include "server/node/node.hpp"
#include "tests/sim/findings.hpp"

namespace match3::server {

/// Reads every byte that the server sends, and holds it against what the database has by then. It keeps its own account
/// of that, and takes nothing from the node's.
class Witness {
public:
    explicit Witness(Findings& findings) : findings_(findings) {}

    /// The commit holds all that the node's games have done so far.
    void commit_taken(const Node& node);
    void commit_stored();

    void sent(const Node& node, ConnectionId connection, std::string_view message);
    void answered(const Node& node, std::string_view body);

private:
    struct Progress {
        /// Of each seat's board; empty before the deal.
        std::vector<std::uint32_t> numbers;
        bool ended = false;
    };

    struct Hidden {
        /// The secret and the seed: as they are, in hexadecimal and in base64.
        std::vector<std::string> spellings;
        bool has_seed = false;
    };

    void look_for_secrets(const Node& node, std::string_view bytes);

    Findings& findings_;
    std::map<GameId, Progress> taken_;
    std::map<GameId, Progress> stored_;
    /// Of the games whose ending has not been stored.
    std::map<GameId, Hidden> hidden_;
    /// The board that each connection was last shown.
    std::map<ConnectionId, std::pair<GameId, Seat>> shown_;
};

}  // namespace match3::server
