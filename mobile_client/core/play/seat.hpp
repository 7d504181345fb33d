#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "play/events.hpp"
#include "play/link.hpp"
#include "play/mirror.hpp"
#include "play/watcher.hpp"

namespace match3::client {

/// The player's place in one game. It keeps the mirror equal to the server's game, and sees each move through to
/// its answer, across any number of links.
class Seat {
public:
    Seat(Events& events, Link& link) : events_(events), link_(link) {}

    void watch(Watcher* watcher) { watcher_ = watcher; }
    /// The host has said that it can show the wallet.
    void allow_stock() { allows_stock_ = true; }

    /// Null until the first snapshot.
    [[nodiscard]] const Mirror* mirror() const { return mirror_ ? &*mirror_ : nullptr; }
    /// With this booster, or with none.
    [[nodiscard]] bool can_move(std::uint32_t booster = no_booster) const;
    /// In the game, or perhaps in the player's stock, which only the host and the server know. It needs a mirror.
    [[nodiscard]] bool may_have(std::uint32_t booster) const;
    [[nodiscard]] bool awaits_answer() const { return move_.has_value(); }
    [[nodiscard]] std::optional<Swap> unanswered_swap() const;

    void join(match3_time now, std::string game_id, const Nonce& nonce);
    void look_on(match3_time now, std::string game_id, std::uint32_t seat);
    void leave();
    bool play(match3_time now, const Move& move);
    bool resign(match3_time now);
    /// Asks for a snapshot, unless the server owes some answer already.
    void refresh(match3_time now);

    void connected(match3_time now);
    void receive(match3_time now, const JoinRefused& refused);
    void receive(match3_time now, const Offer& offer);
    void receive(match3_time now, Snapshot& snapshot);
    void receive(match3_time now, const Update& update);
    void receive(match3_time now, const Refusal& refusal);

private:
    enum class Phase : std::uint8_t {
        empty,
        /// Until the snapshot, updates and refusals belong to what came before the Join.
        joining,
        seated,
    };

    struct Unanswered {
        std::uint32_t on_number = 0;
        Move move;
    };

    [[nodiscard]] bool playing() const { return mirror_ && !mirror_->over(); }
    [[nodiscard]] bool owed_nothing() const { return playing() && !move_ && !resigning_; }
    [[nodiscard]] bool declines_past_offer() const {
        return resigning_.value_or(0) != 0 && resigning_ != mirror_->game().continue_number;
    }
    /// Whether the game still takes inputs from this client.
    [[nodiscard]] bool has_a_say() const { return playing() && !watched_seat_ && !mirror_->game().finished; }
    void enter(match3_time now, std::string game_id, const Nonce& nonce, std::optional<std::uint32_t> watched_seat);
    void forget();
    void ask_for_snapshot(match3_time now);
    void resync(match3_time now);
    void refuse_move(match3_time now, std::uint32_t reason);
    /// Play is over on this board.
    void finish(match3_time now);
    void end(match3_time now);
    void tell(std::uint32_t kind, std::uint32_t code = 0, std::string_view data = {});

    Events& events_;
    Link& link_;
    Watcher* watcher_ = nullptr;
    bool allows_stock_ = false;
    Phase phase_ = Phase::empty;
    std::string game_id_;
    Nonce nonce_{};
    /// Set if the client only looks on.
    std::optional<std::uint32_t> watched_seat_;
    std::optional<Digest> commitment_;
    std::optional<Mirror> mirror_;
    std::optional<Unanswered> move_;
    /// The number of the continue that it declines, or 0 for giving up.
    std::optional<std::uint32_t> resigning_;
};

}  // namespace match3::client
