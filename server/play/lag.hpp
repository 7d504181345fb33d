#pragma once

#include <optional>

#include "server/domain/world.hpp"

namespace match3::server {

/// A link's round trip, as the server has timed it. A client can make it look longer, but never shorter.
class Lag {
public:
    /// One probe is under way at a time, so a client that never answers costs nothing.
    [[nodiscard]] bool wants_probe(Time now) const { return !awaited_ && now >= next_probe_; }

    void probed(std::uint32_t id, Time now) {
        awaited_ = id;
        sent_at_ = now;
        next_probe_ = now + between_probes;
    }

    void answered(std::uint32_t id, Time now) {
        if (awaited_ != id) return;
        awaited_.reset();
        const Time sample = now - sent_at_;
        round_trip_ = round_trip_ ? (*round_trip_ * 3 + sample) / 4 : sample;
    }

    [[nodiscard]] Time round_trip() const { return round_trip_.value_or(Time{}); }

private:
    static constexpr Time between_probes = std::chrono::seconds(2);

    std::optional<std::uint32_t> awaited_;
    Time sent_at_{};
    Time next_probe_ = Time::min();
    std::optional<Time> round_trip_;
};

}  // namespace match3::server
