#pragma once

#include <map>

#include "server/lobby/matchmaker.hpp"
#include "server/lobby/pairing.hpp"

namespace match3::server {

/// Pairs strangers by their ratings, with one queue for each mode.
class Queues final : Component, public WaitingPlace {
public:
    Queues(Runtime& runtime, Matchmaker& matchmaker) : Component(runtime), matchmaker_(matchmaker) {
        matchmaker.add_place(*this);
    }

    void enter(Session& session, const v1::EnterQueue& request);
    std::optional<std::string> remove(const PlayerId& player) override;
    /// For a node that no longer leads: has all who wait connect again.
    void send_everyone_away();
    [[nodiscard]] std::size_t count_waiting() const { return waits_.size(); }

    [[nodiscard]] Time deadline() const { return next_pairing_; }
    void tick();

private:
    struct QueueNews {
        int window = 0;
        bool bot_offered = false;

        friend bool operator==(QueueNews, QueueNews) = default;
    };

    struct Wait {
        Entrant entrant;
        Mode mode{};
        Pairing::Ticket ticket = 0;
        Time since{};
        QueueNews told;
    };

    void queue_up(const Wait& wait);
    void pair(Mode mode, Pairing::Ticket first, Pairing::Ticket second);
    [[nodiscard]] QueueNews news_for(const Wait& wait) const;
    void tell_queued(Wait& wait);

    Matchmaker& matchmaker_;
    std::map<PlayerId, Wait> waits_;
    std::map<Mode, Pairing> queues_;
    /// Also those whose game is being made.
    std::map<Pairing::Ticket, Wait*> tickets_;
    Pairing::Ticket last_ticket_ = 0;
    Time next_pairing_ = never;
    Time next_news_{};
};

}  // namespace match3::server
