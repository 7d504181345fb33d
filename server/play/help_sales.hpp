#pragma once

#include "server/play/referee.hpp"

namespace match3::server {

/// Boosters from a player's stock, and continues bought with items. The payment is stored first, in the lane of games,
/// and only then does the game get the help. Whatever was paid for and did not reach the game's record is given back:
/// at once, or when the game is next loaded, or when it ends.
class HelpSales : Component {
public:
    /// With why it was not done, unless it has been, now or before.
    using Answer = std::function<void(const std::optional<v1::Error>&)>;

    HelpSales(Runtime& runtime, LiveGames& games, Clocks& clocks, Referee& referee)
        : Component(runtime), games_(games), clocks_(clocks), referee_(referee) {}

    /// Returns false for any move but a booster from stock, which is then the referee's.
    bool take_move(Session& session, std::uint32_t on_number, const Input::What& move);
    /// Returns false, and gives no answer, unless the game sells its own continues.
    bool sell_continue(LiveGame& live, std::uint32_t number, const Answer& answer);

private:
    /// `then` is not called if the epoch is lost first. Its game is null if that has left memory.
    void collect(LiveGame& live, std::uint32_t step, const Input::What& help,
                 std::function<void(LiveGame*, const std::optional<v1::Error>&)> then, std::function<void()> failed);
    void use_booster(LiveGame& live, std::uint32_t on_number, Boost boost, bool paid);

    LiveGames& games_;
    Clocks& clocks_;
    Referee& referee_;
};

}  // namespace match3::server
