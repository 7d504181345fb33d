#pragma once

#include "match3/game_folder/economy.hpp"
#include "match3/v1/wallet.pb.h"

namespace match3::server {

/// What a game cost, what it can pay, and the help that it sells. They are stored with the game, so that neither its
/// end nor the audit depends on what has been published since.
struct Stakes {
    Items cost;
    Items first_win;
    Items star;
    Items chapter;
    bool boosters_from_stock = false;
    Ladder continue_prices;
    std::uint32_t continue_moves = 0;
};

void write_stakes(const Stakes& stakes, v1::Stakes& out);
/// As a game's row has them. Empty if nothing is at stake.
[[nodiscard]] std::string encode_stakes(const Stakes& stakes);
/// Nothing is at stake if the bytes are damaged, which the audit then finds.
[[nodiscard]] Stakes decode_stakes(std::string_view bytes);

}  // namespace match3::server
