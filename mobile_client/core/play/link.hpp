#pragma once

#include <cstdint>
#include <random>
#include <string>
#include <string_view>

#include "play/events.hpp"

namespace match3::client {

// Together these notice a dead link within 8 s, and keep a thinking player clear of proxies' idle limits.
inline constexpr match3_time quiet_before_ping_ms = 3000;
inline constexpr match3_time ping_patience_ms = 5000;
// After time in the background the socket is more likely dead than slow.
inline constexpr match3_time check_patience_ms = 1500;
// From asking for a socket to the Welcome.
inline constexpr match3_time connect_patience_ms = 8000;
// The wait before a retry doubles from the first to the longest, and a random part of up to half is taken off.
inline constexpr match3_time first_retry_ms = 250;
inline constexpr match3_time longest_retry_ms = 4000;
// A link that dies sooner counts as a failed try, so that a server which welcomes and drops is not hammered.
inline constexpr match3_time proven_after_ms = 5000;

/// Keeps a signed-in socket to the server, whatever happens to the network. It knows nothing about games.
class Link {
public:
    Link(Events& events, std::string hello, std::uint32_t jitter_seed);

    [[nodiscard]] bool online() const { return phase_ == Phase::online; }
    /// Whether the socket is open, so that frames can come from it.
    [[nodiscard]] bool listening() const { return phase_ == Phase::greeting || online(); }
    [[nodiscard]] match3_time deadline() const;

    void set_hello(std::string hello) { hello_ = std::move(hello); }
    void connect(match3_time now);
    void check(match3_time now);
    void tick(match3_time now);

    void opened(match3_time now);
    void heard(match3_time now);
    /// Returns false if no Welcome was due.
    bool welcomed(match3_time now, std::string_view welcome);
    void closed(match3_time now, std::uint32_t code);
    /// Gives up on the socket from this side.
    void drop(match3_time now, std::uint32_t code);

    /// Returns false, and sends nothing, unless online.
    bool send(match3_time now, std::string frame);
    /// For a caller that does not know the time. The next ping comes no later for it.
    bool send(std::string frame) { return send(sent_at_, std::move(frame)); }

private:
    enum class Phase : std::uint8_t { stopped, waiting, opening, greeting, online };

    void open(match3_time now);
    void ping(match3_time now, match3_time patience);

    Events& events_;
    std::string hello_;
    std::minstd_rand jitter_;
    Phase phase_ = Phase::stopped;
    /// When the wait for a retry, a Welcome or a Pong ends.
    match3_time wait_until_ = MATCH3_NEVER;
    match3_time retry_ms_ = first_retry_ms;
    match3_time welcomed_at_ = 0;
    match3_time heard_at_ = 0;
    match3_time sent_at_ = 0;
};

}  // namespace match3::client
