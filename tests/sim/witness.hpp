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
    Witness(Database& database, Findings& findings) : database_(database), findings_(findings) {}

    void commit_taken(const Node& node, const Commit& commit);
    void commit_stored(const Node& node, const Commit& commit);

    /// In all that leaves a node.
    void look_for_secrets(const Node& node, std::string_view bytes);
    /// To a player.
    void sent(ConnectionId connection, std::string_view message);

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

    /// What recovery would find, in the game's row and in its owner's log.
    const Progress& look_in_database(const GameId& id);

    Database& database_;
    Findings& findings_;
    /// Of the games whose last entry is in the commit of moves under way. It saves looking for most moves.
    std::map<const Node*, std::map<GameId, Progress>> taken_;
    std::map<GameId, Progress> stored_;
    /// Of the games whose ending has not been stored.
    std::map<GameId, Hidden> hidden_;
    /// The board that each connection was last shown.
    std::map<ConnectionId, std::pair<GameId, Seat>> shown_;
};

}  // namespace match3::server
