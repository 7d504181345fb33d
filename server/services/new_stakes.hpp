#pragma once

#include "server/domain/wallet.hpp"
#include "server/messages/stakes.hpp"
#include "server/services/game_factory.hpp"

namespace match3::server {

/// The wallet's part in making a game. Its one read shares a round trip with the factory's checks, and a game with
/// nothing at stake makes none.
class NewStakes {
public:
    NewStakes(const Catalog& catalog, const GameRequest& request, const Catalog::Entry& level);

    /// The player must be locked.
    void read(Database& db, std::int64_t utc_ms);
    /// Why the player cannot pay, if so.
    [[nodiscard]] std::optional<v1::Error> check_cost();
    /// After `check_cost` has found nothing.
    void take_cost(Database& db, const GameId& game);

    /// With these, the game takes the help that it sells.
    [[nodiscard]] Terms added_to(Terms terms) const;
    /// For the game's row. Empty if nothing is at stake.
    [[nodiscard]] const std::string& bytes() const { return bytes_; }

private:
    PlayerId player_;
    const Economy& economy_;
    std::string level_;
    Stakes stakes_;
    std::string bytes_;
    std::optional<Wallet> wallet_;
};

}  // namespace match3::server
