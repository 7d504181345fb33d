#pragma once

#include <string>

#include "session/storage.hpp"

namespace match3::sdk {

/// Keeps what is needed to check the joined game's seed, also across a restart of the app.
class Fairness {
public:
    explicit Fairness(Storage& storage) : storage_(storage) {}

    /// Gives the nonce with which to join.
    const std::string& enter(const std::string& game_id);
    /// To be called before the nonce is sent.
    void offered(const match3_v1_offer& offer);
    void dealt(const match3_v1_snapshot& snapshot);
    /// One of MATCH3_SEED_.
    [[nodiscard]] std::uint32_t judge(match3_bytes secret) const;

private:
    Storage& storage_;
    /// It has a commitment only if that came in time to prove something.
    SeedInputs inputs_;
    /// From the first snapshot: the commitment, and all that it binds but the secret.
    std::string told_commitment_;
    std::string terms_;
};

}  // namespace match3::sdk
