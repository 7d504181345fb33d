#pragma once

#include <cstdint>
#include <string>

#include "match3/rules/terms.hpp"
#include "tools/player/transport.hpp"

namespace match3::tools {

/// A simulated studio's backend: the calls that sign a player in, start their games and grant their continues.
struct Studio {
    Transport& admin;
    std::string token;
    /// Of each kind, in each game.
    std::uint32_t boosters = 0;
    /// The most that one game gets. Any later offer is declined.
    std::uint32_t continues = 0;
    std::uint32_t continue_seconds = 60;

    [[nodiscard]] Transport::Call find_or_create_player(const std::string& studio_id) const;
    [[nodiscard]] Transport::Call issue_token(const std::string& player_id) const;
    [[nodiscard]] Transport::Call create_game(const std::string& key, const std::string& player_id, Mode mode,
                                              const std::string& level) const;
    [[nodiscard]] Transport::Call grant_continue(const std::string& game_id, std::uint32_t number) const;
};

}  // namespace match3::tools
